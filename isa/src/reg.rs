//! Physical registers, in one numbering for every register file.

use std::fmt;

/// One 32-bit register: `v0..v1023`, then the scalar file by its encoding, then single flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(pub u16);

impl Reg {
    /// The number of VGPRs, over all four banks.
    pub const VGPRS: u16 = 1024;
    /// The number of scalar register encodings: `s0..s105`, VCC, `ttmp0..ttmp15`, null, M0, EXEC.
    pub const SGPRS: u16 = 128;
    /// `vcc_lo`, which is all of VCC in wave32.
    pub const VCC_LO: Reg = Reg::sgpr(106);
    /// `vcc_hi`.
    pub const VCC_HI: Reg = Reg::sgpr(107);
    /// `ttmp0`, the first of sixteen.
    pub const TTMP0: Reg = Reg::sgpr(108);
    /// `null`, which reads as zero and discards writes.
    pub const NULL: Reg = Reg::sgpr(124);
    /// `m0`.
    pub const M0: Reg = Reg::sgpr(125);
    /// `exec_lo`, which is all of EXEC in wave32.
    pub const EXEC_LO: Reg = Reg::sgpr(126);
    /// `exec_hi`.
    pub const EXEC_HI: Reg = Reg::sgpr(127);
    /// The scalar condition code.
    pub const SCC: Reg = Reg::sgpr(Reg::SGPRS);
    /// Stands for the wave's own state, in rules that concern no register.
    pub const WAVE: Reg = Reg::sgpr(Reg::SGPRS + 1);
    /// The length of an array indexed by register.
    pub const COUNT: usize = Reg::WAVE.0 as usize + 1;

    /// The VGPR with this physical number.
    pub const fn vgpr(number: u16) -> Reg {
        Reg(number)
    }

    /// The scalar register with this encoding.
    pub const fn sgpr(encoding: u16) -> Reg {
        Reg(Reg::VGPRS + encoding)
    }

    /// Whether this is a VGPR.
    pub const fn is_vgpr(self) -> bool {
        self.0 < Reg::VGPRS
    }

    /// The position in an array of [`Reg::COUNT`] entries.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Reg::VCC_LO => f.write_str("vcc_lo"),
            Reg::VCC_HI => f.write_str("vcc_hi"),
            Reg::NULL => f.write_str("null"),
            Reg::M0 => f.write_str("m0"),
            Reg::EXEC_LO => f.write_str("exec_lo"),
            Reg::EXEC_HI => f.write_str("exec_hi"),
            Reg::SCC => f.write_str("scc"),
            Reg::WAVE => f.write_str("wave state"),
            Reg(number) if self.is_vgpr() => write!(f, "v{number}"),
            Reg(number) if *self >= Reg::TTMP0 => write!(f, "ttmp{}", number - Reg::TTMP0.0),
            Reg(number) => write!(f, "s{}", number - Reg::VGPRS),
        }
    }
}
