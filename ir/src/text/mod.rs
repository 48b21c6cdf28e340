//! Assembly, disassembly listings and `.stir`.
