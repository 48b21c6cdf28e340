//! Opcodes.
#![allow(missing_docs)]
use super::Opcode;
pub const UNKNOWN: Opcode = Opcode(0);
pub const END: Opcode = Opcode(1);
pub const SUCCESSORS: Opcode = Opcode(2);
pub const FENCE: Opcode = Opcode(3);
pub const ENTRY: Opcode = Opcode(4);
pub const BUFFER_ATOMIC_ADD_F32: Opcode = Opcode(5);
pub const BUFFER_ATOMIC_ADD_F64: Opcode = Opcode(6);
pub const BUFFER_ATOMIC_ADD_U32: Opcode = Opcode(7);
pub const BUFFER_ATOMIC_ADD_U64: Opcode = Opcode(8);
pub const BUFFER_ATOMIC_AND_B32: Opcode = Opcode(9);
pub const BUFFER_ATOMIC_AND_B64: Opcode = Opcode(10);
pub const BUFFER_ATOMIC_CMPSWAP_B32: Opcode = Opcode(11);
pub const BUFFER_ATOMIC_CMPSWAP_B64: Opcode = Opcode(12);
pub const BUFFER_ATOMIC_COND_SUB_U32: Opcode = Opcode(13);
pub const BUFFER_ATOMIC_DEC_U32: Opcode = Opcode(14);
pub const BUFFER_ATOMIC_DEC_U64: Opcode = Opcode(15);
pub const BUFFER_ATOMIC_INC_U32: Opcode = Opcode(16);
pub const BUFFER_ATOMIC_INC_U64: Opcode = Opcode(17);
pub const BUFFER_ATOMIC_MAX_I32: Opcode = Opcode(18);
pub const BUFFER_ATOMIC_MAX_I64: Opcode = Opcode(19);
pub const BUFFER_ATOMIC_MAX_NUM_F32: Opcode = Opcode(20);
pub const BUFFER_ATOMIC_MAX_NUM_F64: Opcode = Opcode(21);
pub const BUFFER_ATOMIC_MAX_U32: Opcode = Opcode(22);
pub const BUFFER_ATOMIC_MAX_U64: Opcode = Opcode(23);
pub const BUFFER_ATOMIC_MIN_I32: Opcode = Opcode(24);
pub const BUFFER_ATOMIC_MIN_I64: Opcode = Opcode(25);
pub const BUFFER_ATOMIC_MIN_NUM_F32: Opcode = Opcode(26);
pub const BUFFER_ATOMIC_MIN_NUM_F64: Opcode = Opcode(27);
pub const BUFFER_ATOMIC_MIN_U32: Opcode = Opcode(28);
pub const BUFFER_ATOMIC_MIN_U64: Opcode = Opcode(29);
pub const BUFFER_ATOMIC_OR_B32: Opcode = Opcode(30);
pub const BUFFER_ATOMIC_OR_B64: Opcode = Opcode(31);
pub const BUFFER_ATOMIC_PK_ADD_BF16: Opcode = Opcode(32);
pub const BUFFER_ATOMIC_PK_ADD_F16: Opcode = Opcode(33);
pub const BUFFER_ATOMIC_SUB_CLAMP_U32: Opcode = Opcode(34);
pub const BUFFER_ATOMIC_SUB_U32: Opcode = Opcode(35);
pub const BUFFER_ATOMIC_SUB_U64: Opcode = Opcode(36);
pub const BUFFER_ATOMIC_SWAP_B32: Opcode = Opcode(37);
pub const BUFFER_ATOMIC_SWAP_B64: Opcode = Opcode(38);
pub const BUFFER_ATOMIC_XOR_B32: Opcode = Opcode(39);
pub const BUFFER_ATOMIC_XOR_B64: Opcode = Opcode(40);
pub const BUFFER_LOAD_B128: Opcode = Opcode(41);
pub const BUFFER_LOAD_B32: Opcode = Opcode(42);
pub const BUFFER_LOAD_B64: Opcode = Opcode(43);
pub const BUFFER_LOAD_B96: Opcode = Opcode(44);
pub const BUFFER_LOAD_D16_B16: Opcode = Opcode(45);
pub const BUFFER_LOAD_D16_FORMAT_X: Opcode = Opcode(46);
pub const BUFFER_LOAD_D16_FORMAT_XY: Opcode = Opcode(47);
pub const BUFFER_LOAD_D16_FORMAT_XYZ: Opcode = Opcode(48);
pub const BUFFER_LOAD_D16_FORMAT_XYZW: Opcode = Opcode(49);
pub const BUFFER_LOAD_D16_HI_B16: Opcode = Opcode(50);
pub const BUFFER_LOAD_D16_HI_FORMAT_X: Opcode = Opcode(51);
pub const BUFFER_LOAD_D16_HI_I8: Opcode = Opcode(52);
pub const BUFFER_LOAD_D16_HI_U8: Opcode = Opcode(53);
pub const BUFFER_LOAD_D16_I8: Opcode = Opcode(54);
pub const BUFFER_LOAD_D16_U8: Opcode = Opcode(55);
pub const BUFFER_LOAD_FORMAT_X: Opcode = Opcode(56);
pub const BUFFER_LOAD_FORMAT_XY: Opcode = Opcode(57);
pub const BUFFER_LOAD_FORMAT_XYZ: Opcode = Opcode(58);
pub const BUFFER_LOAD_FORMAT_XYZW: Opcode = Opcode(59);
pub const BUFFER_LOAD_I16: Opcode = Opcode(60);
pub const BUFFER_LOAD_I8: Opcode = Opcode(61);
pub const BUFFER_LOAD_U16: Opcode = Opcode(62);
pub const BUFFER_LOAD_U8: Opcode = Opcode(63);
pub const BUFFER_STORE_B128: Opcode = Opcode(64);
pub const BUFFER_STORE_B16: Opcode = Opcode(65);
pub const BUFFER_STORE_B32: Opcode = Opcode(66);
pub const BUFFER_STORE_B64: Opcode = Opcode(67);
pub const BUFFER_STORE_B8: Opcode = Opcode(68);
pub const BUFFER_STORE_B96: Opcode = Opcode(69);
pub const BUFFER_STORE_D16_FORMAT_X: Opcode = Opcode(70);
pub const BUFFER_STORE_D16_FORMAT_XY: Opcode = Opcode(71);
pub const BUFFER_STORE_D16_FORMAT_XYZ: Opcode = Opcode(72);
pub const BUFFER_STORE_D16_FORMAT_XYZW: Opcode = Opcode(73);
pub const BUFFER_STORE_D16_HI_B16: Opcode = Opcode(74);
pub const BUFFER_STORE_D16_HI_B8: Opcode = Opcode(75);
pub const BUFFER_STORE_D16_HI_FORMAT_X: Opcode = Opcode(76);
pub const BUFFER_STORE_FORMAT_X: Opcode = Opcode(77);
pub const BUFFER_STORE_FORMAT_XY: Opcode = Opcode(78);
pub const BUFFER_STORE_FORMAT_XYZ: Opcode = Opcode(79);
pub const BUFFER_STORE_FORMAT_XYZW: Opcode = Opcode(80);
pub const CLUSTER_LOAD_ASYNC_TO_LDS_B128: Opcode = Opcode(81);
pub const CLUSTER_LOAD_ASYNC_TO_LDS_B32: Opcode = Opcode(82);
pub const CLUSTER_LOAD_ASYNC_TO_LDS_B64: Opcode = Opcode(83);
pub const CLUSTER_LOAD_ASYNC_TO_LDS_B8: Opcode = Opcode(84);
pub const CLUSTER_LOAD_B128: Opcode = Opcode(85);
pub const CLUSTER_LOAD_B32: Opcode = Opcode(86);
pub const CLUSTER_LOAD_B64: Opcode = Opcode(87);
pub const DS_ADD_F32: Opcode = Opcode(88);
pub const DS_ADD_F64: Opcode = Opcode(89);
pub const DS_ADD_RTN_F32: Opcode = Opcode(90);
pub const DS_ADD_RTN_F64: Opcode = Opcode(91);
pub const DS_ADD_RTN_U32: Opcode = Opcode(92);
pub const DS_ADD_RTN_U64: Opcode = Opcode(93);
pub const DS_ADD_U32: Opcode = Opcode(94);
pub const DS_ADD_U64: Opcode = Opcode(95);
pub const DS_AND_B32: Opcode = Opcode(96);
pub const DS_AND_B64: Opcode = Opcode(97);
pub const DS_AND_RTN_B32: Opcode = Opcode(98);
pub const DS_AND_RTN_B64: Opcode = Opcode(99);
pub const DS_APPEND: Opcode = Opcode(100);
pub const DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64: Opcode = Opcode(101);
pub const DS_ATOMIC_BARRIER_ARRIVE_RTN_B64: Opcode = Opcode(102);
pub const DS_BPERMUTE_B32: Opcode = Opcode(103);
pub const DS_BPERMUTE_FI_B32: Opcode = Opcode(104);
pub const DS_BVH_STACK_PUSH4_POP1_RTN_B32: Opcode = Opcode(105);
pub const DS_BVH_STACK_PUSH8_POP1_RTN_B32: Opcode = Opcode(106);
pub const DS_BVH_STACK_PUSH8_POP2_RTN_B64: Opcode = Opcode(107);
pub const DS_CMPSTORE_B32: Opcode = Opcode(108);
pub const DS_CMPSTORE_B64: Opcode = Opcode(109);
pub const DS_CMPSTORE_RTN_B32: Opcode = Opcode(110);
pub const DS_CMPSTORE_RTN_B64: Opcode = Opcode(111);
pub const DS_COND_SUB_RTN_U32: Opcode = Opcode(112);
pub const DS_COND_SUB_U32: Opcode = Opcode(113);
pub const DS_CONDXCHG32_RTN_B64: Opcode = Opcode(114);
pub const DS_CONSUME: Opcode = Opcode(115);
pub const DS_DEC_RTN_U32: Opcode = Opcode(116);
pub const DS_DEC_RTN_U64: Opcode = Opcode(117);
pub const DS_DEC_U32: Opcode = Opcode(118);
pub const DS_DEC_U64: Opcode = Opcode(119);
pub const DS_DIRECT_LOAD: Opcode = Opcode(120);
pub const DS_INC_RTN_U32: Opcode = Opcode(121);
pub const DS_INC_RTN_U64: Opcode = Opcode(122);
pub const DS_INC_U32: Opcode = Opcode(123);
pub const DS_INC_U64: Opcode = Opcode(124);
pub const DS_LOAD_2ADDR_B32: Opcode = Opcode(125);
pub const DS_LOAD_2ADDR_B64: Opcode = Opcode(126);
pub const DS_LOAD_2ADDR_STRIDE64_B32: Opcode = Opcode(127);
pub const DS_LOAD_2ADDR_STRIDE64_B64: Opcode = Opcode(128);
pub const DS_LOAD_ADDTID_B32: Opcode = Opcode(129);
pub const DS_LOAD_B128: Opcode = Opcode(130);
pub const DS_LOAD_B32: Opcode = Opcode(131);
pub const DS_LOAD_B64: Opcode = Opcode(132);
pub const DS_LOAD_B96: Opcode = Opcode(133);
pub const DS_LOAD_I16: Opcode = Opcode(134);
pub const DS_LOAD_I8: Opcode = Opcode(135);
pub const DS_LOAD_I8_D16: Opcode = Opcode(136);
pub const DS_LOAD_I8_D16_HI: Opcode = Opcode(137);
pub const DS_LOAD_TR16_B128: Opcode = Opcode(138);
pub const DS_LOAD_TR4_B64: Opcode = Opcode(139);
pub const DS_LOAD_TR6_B96: Opcode = Opcode(140);
pub const DS_LOAD_TR8_B64: Opcode = Opcode(141);
pub const DS_LOAD_U16: Opcode = Opcode(142);
pub const DS_LOAD_U16_D16: Opcode = Opcode(143);
pub const DS_LOAD_U16_D16_HI: Opcode = Opcode(144);
pub const DS_LOAD_U8: Opcode = Opcode(145);
pub const DS_LOAD_U8_D16: Opcode = Opcode(146);
pub const DS_LOAD_U8_D16_HI: Opcode = Opcode(147);
pub const DS_MAX_I32: Opcode = Opcode(148);
pub const DS_MAX_I64: Opcode = Opcode(149);
pub const DS_MAX_NUM_F32: Opcode = Opcode(150);
pub const DS_MAX_NUM_F64: Opcode = Opcode(151);
pub const DS_MAX_NUM_RTN_F32: Opcode = Opcode(152);
pub const DS_MAX_NUM_RTN_F64: Opcode = Opcode(153);
pub const DS_MAX_RTN_I32: Opcode = Opcode(154);
pub const DS_MAX_RTN_I64: Opcode = Opcode(155);
pub const DS_MAX_RTN_U32: Opcode = Opcode(156);
pub const DS_MAX_RTN_U64: Opcode = Opcode(157);
pub const DS_MAX_U32: Opcode = Opcode(158);
pub const DS_MAX_U64: Opcode = Opcode(159);
pub const DS_MIN_I32: Opcode = Opcode(160);
pub const DS_MIN_I64: Opcode = Opcode(161);
pub const DS_MIN_NUM_F32: Opcode = Opcode(162);
pub const DS_MIN_NUM_F64: Opcode = Opcode(163);
pub const DS_MIN_NUM_RTN_F32: Opcode = Opcode(164);
pub const DS_MIN_NUM_RTN_F64: Opcode = Opcode(165);
pub const DS_MIN_RTN_I32: Opcode = Opcode(166);
pub const DS_MIN_RTN_I64: Opcode = Opcode(167);
pub const DS_MIN_RTN_U32: Opcode = Opcode(168);
pub const DS_MIN_RTN_U64: Opcode = Opcode(169);
pub const DS_MIN_U32: Opcode = Opcode(170);
pub const DS_MIN_U64: Opcode = Opcode(171);
pub const DS_MSKOR_B32: Opcode = Opcode(172);
pub const DS_MSKOR_B64: Opcode = Opcode(173);
pub const DS_MSKOR_RTN_B32: Opcode = Opcode(174);
pub const DS_MSKOR_RTN_B64: Opcode = Opcode(175);
pub const DS_NOP: Opcode = Opcode(176);
pub const DS_OR_B32: Opcode = Opcode(177);
pub const DS_OR_B64: Opcode = Opcode(178);
pub const DS_OR_RTN_B32: Opcode = Opcode(179);
pub const DS_OR_RTN_B64: Opcode = Opcode(180);
pub const DS_PARAM_LOAD: Opcode = Opcode(181);
pub const DS_PERMUTE_B32: Opcode = Opcode(182);
pub const DS_PK_ADD_BF16: Opcode = Opcode(183);
pub const DS_PK_ADD_F16: Opcode = Opcode(184);
pub const DS_PK_ADD_RTN_BF16: Opcode = Opcode(185);
pub const DS_PK_ADD_RTN_F16: Opcode = Opcode(186);
pub const DS_RSUB_RTN_U32: Opcode = Opcode(187);
pub const DS_RSUB_RTN_U64: Opcode = Opcode(188);
pub const DS_RSUB_U32: Opcode = Opcode(189);
pub const DS_RSUB_U64: Opcode = Opcode(190);
pub const DS_STORE_2ADDR_B32: Opcode = Opcode(191);
pub const DS_STORE_2ADDR_B64: Opcode = Opcode(192);
pub const DS_STORE_2ADDR_STRIDE64_B32: Opcode = Opcode(193);
pub const DS_STORE_2ADDR_STRIDE64_B64: Opcode = Opcode(194);
pub const DS_STORE_ADDTID_B32: Opcode = Opcode(195);
pub const DS_STORE_B128: Opcode = Opcode(196);
pub const DS_STORE_B16: Opcode = Opcode(197);
pub const DS_STORE_B16_D16_HI: Opcode = Opcode(198);
pub const DS_STORE_B32: Opcode = Opcode(199);
pub const DS_STORE_B64: Opcode = Opcode(200);
pub const DS_STORE_B8: Opcode = Opcode(201);
pub const DS_STORE_B8_D16_HI: Opcode = Opcode(202);
pub const DS_STORE_B96: Opcode = Opcode(203);
pub const DS_STOREXCHG_2ADDR_RTN_B32: Opcode = Opcode(204);
pub const DS_STOREXCHG_2ADDR_RTN_B64: Opcode = Opcode(205);
pub const DS_STOREXCHG_2ADDR_STRIDE64_RTN_B32: Opcode = Opcode(206);
pub const DS_STOREXCHG_2ADDR_STRIDE64_RTN_B64: Opcode = Opcode(207);
pub const DS_STOREXCHG_RTN_B32: Opcode = Opcode(208);
pub const DS_STOREXCHG_RTN_B64: Opcode = Opcode(209);
pub const DS_SUB_CLAMP_RTN_U32: Opcode = Opcode(210);
pub const DS_SUB_CLAMP_U32: Opcode = Opcode(211);
pub const DS_SUB_RTN_U32: Opcode = Opcode(212);
pub const DS_SUB_RTN_U64: Opcode = Opcode(213);
pub const DS_SUB_U32: Opcode = Opcode(214);
pub const DS_SUB_U64: Opcode = Opcode(215);
pub const DS_SWIZZLE_B32: Opcode = Opcode(216);
pub const DS_XOR_B32: Opcode = Opcode(217);
pub const DS_XOR_B64: Opcode = Opcode(218);
pub const DS_XOR_RTN_B32: Opcode = Opcode(219);
pub const DS_XOR_RTN_B64: Opcode = Opcode(220);
pub const EXPORT: Opcode = Opcode(221);
pub const FLAT_ATOMIC_ADD_F32: Opcode = Opcode(222);
pub const FLAT_ATOMIC_ADD_F64: Opcode = Opcode(223);
pub const FLAT_ATOMIC_ADD_U32: Opcode = Opcode(224);
pub const FLAT_ATOMIC_ADD_U64: Opcode = Opcode(225);
pub const FLAT_ATOMIC_AND_B32: Opcode = Opcode(226);
pub const FLAT_ATOMIC_AND_B64: Opcode = Opcode(227);
pub const FLAT_ATOMIC_CMPSWAP_B32: Opcode = Opcode(228);
pub const FLAT_ATOMIC_CMPSWAP_B64: Opcode = Opcode(229);
pub const FLAT_ATOMIC_COND_SUB_U32: Opcode = Opcode(230);
pub const FLAT_ATOMIC_DEC_U32: Opcode = Opcode(231);
pub const FLAT_ATOMIC_DEC_U64: Opcode = Opcode(232);
pub const FLAT_ATOMIC_INC_U32: Opcode = Opcode(233);
pub const FLAT_ATOMIC_INC_U64: Opcode = Opcode(234);
pub const FLAT_ATOMIC_MAX_I32: Opcode = Opcode(235);
pub const FLAT_ATOMIC_MAX_I64: Opcode = Opcode(236);
pub const FLAT_ATOMIC_MAX_NUM_F32: Opcode = Opcode(237);
pub const FLAT_ATOMIC_MAX_NUM_F64: Opcode = Opcode(238);
pub const FLAT_ATOMIC_MAX_U32: Opcode = Opcode(239);
pub const FLAT_ATOMIC_MAX_U64: Opcode = Opcode(240);
pub const FLAT_ATOMIC_MIN_I32: Opcode = Opcode(241);
pub const FLAT_ATOMIC_MIN_I64: Opcode = Opcode(242);
pub const FLAT_ATOMIC_MIN_NUM_F32: Opcode = Opcode(243);
pub const FLAT_ATOMIC_MIN_NUM_F64: Opcode = Opcode(244);
pub const FLAT_ATOMIC_MIN_U32: Opcode = Opcode(245);
pub const FLAT_ATOMIC_MIN_U64: Opcode = Opcode(246);
pub const FLAT_ATOMIC_OR_B32: Opcode = Opcode(247);
pub const FLAT_ATOMIC_OR_B64: Opcode = Opcode(248);
pub const FLAT_ATOMIC_PK_ADD_BF16: Opcode = Opcode(249);
pub const FLAT_ATOMIC_PK_ADD_F16: Opcode = Opcode(250);
pub const FLAT_ATOMIC_SUB_CLAMP_U32: Opcode = Opcode(251);
pub const FLAT_ATOMIC_SUB_U32: Opcode = Opcode(252);
pub const FLAT_ATOMIC_SUB_U64: Opcode = Opcode(253);
pub const FLAT_ATOMIC_SWAP_B32: Opcode = Opcode(254);
pub const FLAT_ATOMIC_SWAP_B64: Opcode = Opcode(255);
pub const FLAT_ATOMIC_XOR_B32: Opcode = Opcode(256);
pub const FLAT_ATOMIC_XOR_B64: Opcode = Opcode(257);
pub const FLAT_LOAD_B128: Opcode = Opcode(258);
pub const FLAT_LOAD_B32: Opcode = Opcode(259);
pub const FLAT_LOAD_B64: Opcode = Opcode(260);
pub const FLAT_LOAD_B96: Opcode = Opcode(261);
pub const FLAT_LOAD_D16_B16: Opcode = Opcode(262);
pub const FLAT_LOAD_D16_HI_B16: Opcode = Opcode(263);
pub const FLAT_LOAD_D16_HI_I8: Opcode = Opcode(264);
pub const FLAT_LOAD_D16_HI_U8: Opcode = Opcode(265);
pub const FLAT_LOAD_D16_I8: Opcode = Opcode(266);
pub const FLAT_LOAD_D16_U8: Opcode = Opcode(267);
pub const FLAT_LOAD_I16: Opcode = Opcode(268);
pub const FLAT_LOAD_I8: Opcode = Opcode(269);
pub const FLAT_LOAD_MONITOR_B128: Opcode = Opcode(270);
pub const FLAT_LOAD_MONITOR_B32: Opcode = Opcode(271);
pub const FLAT_LOAD_MONITOR_B64: Opcode = Opcode(272);
pub const FLAT_LOAD_U16: Opcode = Opcode(273);
pub const FLAT_LOAD_U8: Opcode = Opcode(274);
pub const FLAT_PREFETCH_B8: Opcode = Opcode(275);
pub const FLAT_STORE_B128: Opcode = Opcode(276);
pub const FLAT_STORE_B16: Opcode = Opcode(277);
pub const FLAT_STORE_B32: Opcode = Opcode(278);
pub const FLAT_STORE_B64: Opcode = Opcode(279);
pub const FLAT_STORE_B8: Opcode = Opcode(280);
pub const FLAT_STORE_B96: Opcode = Opcode(281);
pub const FLAT_STORE_D16_HI_B16: Opcode = Opcode(282);
pub const FLAT_STORE_D16_HI_B8: Opcode = Opcode(283);
pub const GLOBAL_ATOMIC_ADD_F32: Opcode = Opcode(284);
pub const GLOBAL_ATOMIC_ADD_F64: Opcode = Opcode(285);
pub const GLOBAL_ATOMIC_ADD_U32: Opcode = Opcode(286);
pub const GLOBAL_ATOMIC_ADD_U64: Opcode = Opcode(287);
pub const GLOBAL_ATOMIC_AND_B32: Opcode = Opcode(288);
pub const GLOBAL_ATOMIC_AND_B64: Opcode = Opcode(289);
pub const GLOBAL_ATOMIC_CMPSWAP_B32: Opcode = Opcode(290);
pub const GLOBAL_ATOMIC_CMPSWAP_B64: Opcode = Opcode(291);
pub const GLOBAL_ATOMIC_COND_SUB_U32: Opcode = Opcode(292);
pub const GLOBAL_ATOMIC_DEC_U32: Opcode = Opcode(293);
pub const GLOBAL_ATOMIC_DEC_U64: Opcode = Opcode(294);
pub const GLOBAL_ATOMIC_INC_U32: Opcode = Opcode(295);
pub const GLOBAL_ATOMIC_INC_U64: Opcode = Opcode(296);
pub const GLOBAL_ATOMIC_MAX_I32: Opcode = Opcode(297);
pub const GLOBAL_ATOMIC_MAX_I64: Opcode = Opcode(298);
pub const GLOBAL_ATOMIC_MAX_NUM_F32: Opcode = Opcode(299);
pub const GLOBAL_ATOMIC_MAX_NUM_F64: Opcode = Opcode(300);
pub const GLOBAL_ATOMIC_MAX_U32: Opcode = Opcode(301);
pub const GLOBAL_ATOMIC_MAX_U64: Opcode = Opcode(302);
pub const GLOBAL_ATOMIC_MIN_I32: Opcode = Opcode(303);
pub const GLOBAL_ATOMIC_MIN_I64: Opcode = Opcode(304);
pub const GLOBAL_ATOMIC_MIN_NUM_F32: Opcode = Opcode(305);
pub const GLOBAL_ATOMIC_MIN_NUM_F64: Opcode = Opcode(306);
pub const GLOBAL_ATOMIC_MIN_U32: Opcode = Opcode(307);
pub const GLOBAL_ATOMIC_MIN_U64: Opcode = Opcode(308);
pub const GLOBAL_ATOMIC_OR_B32: Opcode = Opcode(309);
pub const GLOBAL_ATOMIC_OR_B64: Opcode = Opcode(310);
pub const GLOBAL_ATOMIC_ORDERED_ADD_B64: Opcode = Opcode(311);
pub const GLOBAL_ATOMIC_PK_ADD_BF16: Opcode = Opcode(312);
pub const GLOBAL_ATOMIC_PK_ADD_F16: Opcode = Opcode(313);
pub const GLOBAL_ATOMIC_SUB_CLAMP_U32: Opcode = Opcode(314);
pub const GLOBAL_ATOMIC_SUB_U32: Opcode = Opcode(315);
pub const GLOBAL_ATOMIC_SUB_U64: Opcode = Opcode(316);
pub const GLOBAL_ATOMIC_SWAP_B32: Opcode = Opcode(317);
pub const GLOBAL_ATOMIC_SWAP_B64: Opcode = Opcode(318);
pub const GLOBAL_ATOMIC_XOR_B32: Opcode = Opcode(319);
pub const GLOBAL_ATOMIC_XOR_B64: Opcode = Opcode(320);
pub const GLOBAL_INV: Opcode = Opcode(321);
pub const GLOBAL_LOAD_ADDTID_B32: Opcode = Opcode(322);
pub const GLOBAL_LOAD_ASYNC_TO_LDS_B128: Opcode = Opcode(323);
pub const GLOBAL_LOAD_ASYNC_TO_LDS_B32: Opcode = Opcode(324);
pub const GLOBAL_LOAD_ASYNC_TO_LDS_B64: Opcode = Opcode(325);
pub const GLOBAL_LOAD_ASYNC_TO_LDS_B8: Opcode = Opcode(326);
pub const GLOBAL_LOAD_B128: Opcode = Opcode(327);
pub const GLOBAL_LOAD_B32: Opcode = Opcode(328);
pub const GLOBAL_LOAD_B64: Opcode = Opcode(329);
pub const GLOBAL_LOAD_B96: Opcode = Opcode(330);
pub const GLOBAL_LOAD_BLOCK: Opcode = Opcode(331);
pub const GLOBAL_LOAD_D16_B16: Opcode = Opcode(332);
pub const GLOBAL_LOAD_D16_HI_B16: Opcode = Opcode(333);
pub const GLOBAL_LOAD_D16_HI_I8: Opcode = Opcode(334);
pub const GLOBAL_LOAD_D16_HI_U8: Opcode = Opcode(335);
pub const GLOBAL_LOAD_D16_I8: Opcode = Opcode(336);
pub const GLOBAL_LOAD_D16_U8: Opcode = Opcode(337);
pub const GLOBAL_LOAD_I16: Opcode = Opcode(338);
pub const GLOBAL_LOAD_I8: Opcode = Opcode(339);
pub const GLOBAL_LOAD_MONITOR_B128: Opcode = Opcode(340);
pub const GLOBAL_LOAD_MONITOR_B32: Opcode = Opcode(341);
pub const GLOBAL_LOAD_MONITOR_B64: Opcode = Opcode(342);
pub const GLOBAL_LOAD_TR16_B128: Opcode = Opcode(343);
pub const GLOBAL_LOAD_TR4_B64: Opcode = Opcode(344);
pub const GLOBAL_LOAD_TR6_B96: Opcode = Opcode(345);
pub const GLOBAL_LOAD_TR8_B64: Opcode = Opcode(346);
pub const GLOBAL_LOAD_TR_B128: Opcode = Opcode(347);
pub const GLOBAL_LOAD_TR_B64: Opcode = Opcode(348);
pub const GLOBAL_LOAD_U16: Opcode = Opcode(349);
pub const GLOBAL_LOAD_U8: Opcode = Opcode(350);
pub const GLOBAL_PREFETCH_B8: Opcode = Opcode(351);
pub const GLOBAL_STORE_ADDTID_B32: Opcode = Opcode(352);
pub const GLOBAL_STORE_ASYNC_FROM_LDS_B128: Opcode = Opcode(353);
pub const GLOBAL_STORE_ASYNC_FROM_LDS_B32: Opcode = Opcode(354);
pub const GLOBAL_STORE_ASYNC_FROM_LDS_B64: Opcode = Opcode(355);
pub const GLOBAL_STORE_ASYNC_FROM_LDS_B8: Opcode = Opcode(356);
pub const GLOBAL_STORE_B128: Opcode = Opcode(357);
pub const GLOBAL_STORE_B16: Opcode = Opcode(358);
pub const GLOBAL_STORE_B32: Opcode = Opcode(359);
pub const GLOBAL_STORE_B64: Opcode = Opcode(360);
pub const GLOBAL_STORE_B8: Opcode = Opcode(361);
pub const GLOBAL_STORE_B96: Opcode = Opcode(362);
pub const GLOBAL_STORE_BLOCK: Opcode = Opcode(363);
pub const GLOBAL_STORE_D16_HI_B16: Opcode = Opcode(364);
pub const GLOBAL_STORE_D16_HI_B8: Opcode = Opcode(365);
pub const GLOBAL_WB: Opcode = Opcode(366);
pub const GLOBAL_WBINV: Opcode = Opcode(367);
pub const S_ABS_I32: Opcode = Opcode(368);
pub const S_ABSDIFF_I32: Opcode = Opcode(369);
pub const S_ADD_CO_CI_U32: Opcode = Opcode(370);
pub const S_ADD_CO_I32: Opcode = Opcode(371);
pub const S_ADD_CO_U32: Opcode = Opcode(372);
pub const S_ADD_F16: Opcode = Opcode(373);
pub const S_ADD_F32: Opcode = Opcode(374);
pub const S_ADD_NC_U64: Opcode = Opcode(375);
pub const S_ADD_PC_I64: Opcode = Opcode(376);
pub const S_ADDK_CO_I32: Opcode = Opcode(377);
pub const S_ALLOC_VGPR: Opcode = Opcode(378);
pub const S_AND_B32: Opcode = Opcode(379);
pub const S_AND_B64: Opcode = Opcode(380);
pub const S_AND_NOT0_SAVEEXEC_B32: Opcode = Opcode(381);
pub const S_AND_NOT0_SAVEEXEC_B64: Opcode = Opcode(382);
pub const S_AND_NOT0_WREXEC_B32: Opcode = Opcode(383);
pub const S_AND_NOT0_WREXEC_B64: Opcode = Opcode(384);
pub const S_AND_NOT1_B32: Opcode = Opcode(385);
pub const S_AND_NOT1_B64: Opcode = Opcode(386);
pub const S_AND_NOT1_SAVEEXEC_B32: Opcode = Opcode(387);
pub const S_AND_NOT1_SAVEEXEC_B64: Opcode = Opcode(388);
pub const S_AND_NOT1_WREXEC_B32: Opcode = Opcode(389);
pub const S_AND_NOT1_WREXEC_B64: Opcode = Opcode(390);
pub const S_AND_SAVEEXEC_B32: Opcode = Opcode(391);
pub const S_AND_SAVEEXEC_B64: Opcode = Opcode(392);
pub const S_ASHR_I32: Opcode = Opcode(393);
pub const S_ASHR_I64: Opcode = Opcode(394);
pub const S_ATC_PROBE: Opcode = Opcode(395);
pub const S_ATC_PROBE_BUFFER: Opcode = Opcode(396);
pub const S_BARRIER_INIT: Opcode = Opcode(397);
pub const S_BARRIER_JOIN: Opcode = Opcode(398);
pub const S_BARRIER_LEAVE: Opcode = Opcode(399);
pub const S_BARRIER_SIGNAL: Opcode = Opcode(400);
pub const S_BARRIER_SIGNAL_ISFIRST: Opcode = Opcode(401);
pub const S_BARRIER_WAIT: Opcode = Opcode(402);
pub const S_BCNT0_I32_B32: Opcode = Opcode(403);
pub const S_BCNT0_I32_B64: Opcode = Opcode(404);
pub const S_BCNT1_I32_B32: Opcode = Opcode(405);
pub const S_BCNT1_I32_B64: Opcode = Opcode(406);
pub const S_BFE_I32: Opcode = Opcode(407);
pub const S_BFE_I64: Opcode = Opcode(408);
pub const S_BFE_U32: Opcode = Opcode(409);
pub const S_BFE_U64: Opcode = Opcode(410);
pub const S_BFM_B32: Opcode = Opcode(411);
pub const S_BFM_B64: Opcode = Opcode(412);
pub const S_BITCMP0_B32: Opcode = Opcode(413);
pub const S_BITCMP0_B64: Opcode = Opcode(414);
pub const S_BITCMP1_B32: Opcode = Opcode(415);
pub const S_BITCMP1_B64: Opcode = Opcode(416);
pub const S_BITREPLICATE_B64_B32: Opcode = Opcode(417);
pub const S_BITSET0_B32: Opcode = Opcode(418);
pub const S_BITSET0_B64: Opcode = Opcode(419);
pub const S_BITSET1_B32: Opcode = Opcode(420);
pub const S_BITSET1_B64: Opcode = Opcode(421);
pub const S_BRANCH: Opcode = Opcode(422);
pub const S_BRANCH_PAD_S_NOP: Opcode = Opcode(423);
pub const S_BREV_B32: Opcode = Opcode(424);
pub const S_BREV_B64: Opcode = Opcode(425);
pub const S_BUFFER_LOAD_B128: Opcode = Opcode(426);
pub const S_BUFFER_LOAD_B256: Opcode = Opcode(427);
pub const S_BUFFER_LOAD_B32: Opcode = Opcode(428);
pub const S_BUFFER_LOAD_B512: Opcode = Opcode(429);
pub const S_BUFFER_LOAD_B64: Opcode = Opcode(430);
pub const S_BUFFER_LOAD_B96: Opcode = Opcode(431);
pub const S_BUFFER_LOAD_I16: Opcode = Opcode(432);
pub const S_BUFFER_LOAD_I8: Opcode = Opcode(433);
pub const S_BUFFER_LOAD_U16: Opcode = Opcode(434);
pub const S_BUFFER_LOAD_U8: Opcode = Opcode(435);
pub const S_BUFFER_PREFETCH_DATA: Opcode = Opcode(436);
pub const S_CALL_B64: Opcode = Opcode(437);
pub const S_CALL_I64: Opcode = Opcode(438);
pub const S_CBRANCH_EXECNZ: Opcode = Opcode(439);
pub const S_CBRANCH_EXECNZ_PAD_S_NOP: Opcode = Opcode(440);
pub const S_CBRANCH_EXECZ: Opcode = Opcode(441);
pub const S_CBRANCH_EXECZ_PAD_S_NOP: Opcode = Opcode(442);
pub const S_CBRANCH_SCC0: Opcode = Opcode(443);
pub const S_CBRANCH_SCC0_PAD_S_NOP: Opcode = Opcode(444);
pub const S_CBRANCH_SCC1: Opcode = Opcode(445);
pub const S_CBRANCH_SCC1_PAD_S_NOP: Opcode = Opcode(446);
pub const S_CBRANCH_VCCNZ: Opcode = Opcode(447);
pub const S_CBRANCH_VCCNZ_PAD_S_NOP: Opcode = Opcode(448);
pub const S_CBRANCH_VCCZ: Opcode = Opcode(449);
pub const S_CBRANCH_VCCZ_PAD_S_NOP: Opcode = Opcode(450);
pub const S_CEIL_F16: Opcode = Opcode(451);
pub const S_CEIL_F32: Opcode = Opcode(452);
pub const S_CLAUSE: Opcode = Opcode(453);
pub const S_CLS_I32: Opcode = Opcode(454);
pub const S_CLS_I32_I64: Opcode = Opcode(455);
pub const S_CLZ_I32_U32: Opcode = Opcode(456);
pub const S_CLZ_I32_U64: Opcode = Opcode(457);
pub const S_CMOV_B32: Opcode = Opcode(458);
pub const S_CMOV_B64: Opcode = Opcode(459);
pub const S_CMOVK_I32: Opcode = Opcode(460);
pub const S_CMP_EQ_F16: Opcode = Opcode(461);
pub const S_CMP_EQ_F32: Opcode = Opcode(462);
pub const S_CMP_EQ_I32: Opcode = Opcode(463);
pub const S_CMP_EQ_U32: Opcode = Opcode(464);
pub const S_CMP_EQ_U64: Opcode = Opcode(465);
pub const S_CMP_GE_F16: Opcode = Opcode(466);
pub const S_CMP_GE_F32: Opcode = Opcode(467);
pub const S_CMP_GE_I32: Opcode = Opcode(468);
pub const S_CMP_GE_U32: Opcode = Opcode(469);
pub const S_CMP_GT_F16: Opcode = Opcode(470);
pub const S_CMP_GT_F32: Opcode = Opcode(471);
pub const S_CMP_GT_I32: Opcode = Opcode(472);
pub const S_CMP_GT_U32: Opcode = Opcode(473);
pub const S_CMP_LE_F16: Opcode = Opcode(474);
pub const S_CMP_LE_F32: Opcode = Opcode(475);
pub const S_CMP_LE_I32: Opcode = Opcode(476);
pub const S_CMP_LE_U32: Opcode = Opcode(477);
pub const S_CMP_LG_F16: Opcode = Opcode(478);
pub const S_CMP_LG_F32: Opcode = Opcode(479);
pub const S_CMP_LG_I32: Opcode = Opcode(480);
pub const S_CMP_LG_U32: Opcode = Opcode(481);
pub const S_CMP_LG_U64: Opcode = Opcode(482);
pub const S_CMP_LT_F16: Opcode = Opcode(483);
pub const S_CMP_LT_F32: Opcode = Opcode(484);
pub const S_CMP_LT_I32: Opcode = Opcode(485);
pub const S_CMP_LT_U32: Opcode = Opcode(486);
pub const S_CMP_NEQ_F16: Opcode = Opcode(487);
pub const S_CMP_NEQ_F32: Opcode = Opcode(488);
pub const S_CMP_NGE_F16: Opcode = Opcode(489);
pub const S_CMP_NGE_F32: Opcode = Opcode(490);
pub const S_CMP_NGT_F16: Opcode = Opcode(491);
pub const S_CMP_NGT_F32: Opcode = Opcode(492);
pub const S_CMP_NLE_F16: Opcode = Opcode(493);
pub const S_CMP_NLE_F32: Opcode = Opcode(494);
pub const S_CMP_NLG_F16: Opcode = Opcode(495);
pub const S_CMP_NLG_F32: Opcode = Opcode(496);
pub const S_CMP_NLT_F16: Opcode = Opcode(497);
pub const S_CMP_NLT_F32: Opcode = Opcode(498);
pub const S_CMP_O_F16: Opcode = Opcode(499);
pub const S_CMP_O_F32: Opcode = Opcode(500);
pub const S_CMP_U_F16: Opcode = Opcode(501);
pub const S_CMP_U_F32: Opcode = Opcode(502);
pub const S_CODE_END: Opcode = Opcode(503);
pub const S_CSELECT_B32: Opcode = Opcode(504);
pub const S_CSELECT_B64: Opcode = Opcode(505);
pub const S_CTZ_I32_B32: Opcode = Opcode(506);
pub const S_CTZ_I32_B64: Opcode = Opcode(507);
pub const S_CVT_F16_F32: Opcode = Opcode(508);
pub const S_CVT_F32_F16: Opcode = Opcode(509);
pub const S_CVT_F32_I32: Opcode = Opcode(510);
pub const S_CVT_F32_U32: Opcode = Opcode(511);
pub const S_CVT_HI_F32_F16: Opcode = Opcode(512);
pub const S_CVT_I32_F32: Opcode = Opcode(513);
pub const S_CVT_PK_RTZ_F16_F32: Opcode = Opcode(514);
pub const S_CVT_U32_F32: Opcode = Opcode(515);
pub const S_DCACHE_INV: Opcode = Opcode(516);
pub const S_DECPERFLEVEL: Opcode = Opcode(517);
pub const S_DELAY_ALU: Opcode = Opcode(518);
pub const S_DENORM_MODE: Opcode = Opcode(519);
pub const S_ENDPGM: Opcode = Opcode(520);
pub const S_ENDPGM_SAVED: Opcode = Opcode(521);
pub const S_FLOOR_F16: Opcode = Opcode(522);
pub const S_FLOOR_F32: Opcode = Opcode(523);
pub const S_FMAAK_F32: Opcode = Opcode(524);
pub const S_FMAC_F16: Opcode = Opcode(525);
pub const S_FMAC_F32: Opcode = Opcode(526);
pub const S_FMAMK_F32: Opcode = Opcode(527);
pub const S_GET_BARRIER_STATE: Opcode = Opcode(528);
pub const S_GET_PC_I64: Opcode = Opcode(529);
pub const S_GET_SHADER_CYCLES_U64: Opcode = Opcode(530);
pub const S_GETPC_B64: Opcode = Opcode(531);
pub const S_GETREG_B32: Opcode = Opcode(532);
pub const S_ICACHE_INV: Opcode = Opcode(533);
pub const S_INCPERFLEVEL: Opcode = Opcode(534);
pub const S_LOAD_B128: Opcode = Opcode(535);
pub const S_LOAD_B256: Opcode = Opcode(536);
pub const S_LOAD_B32: Opcode = Opcode(537);
pub const S_LOAD_B512: Opcode = Opcode(538);
pub const S_LOAD_B64: Opcode = Opcode(539);
pub const S_LOAD_B96: Opcode = Opcode(540);
pub const S_LOAD_I16: Opcode = Opcode(541);
pub const S_LOAD_I8: Opcode = Opcode(542);
pub const S_LOAD_U16: Opcode = Opcode(543);
pub const S_LOAD_U8: Opcode = Opcode(544);
pub const S_LSHL1_ADD_U32: Opcode = Opcode(545);
pub const S_LSHL2_ADD_U32: Opcode = Opcode(546);
pub const S_LSHL3_ADD_U32: Opcode = Opcode(547);
pub const S_LSHL4_ADD_U32: Opcode = Opcode(548);
pub const S_LSHL_B32: Opcode = Opcode(549);
pub const S_LSHL_B64: Opcode = Opcode(550);
pub const S_LSHR_B32: Opcode = Opcode(551);
pub const S_LSHR_B64: Opcode = Opcode(552);
pub const S_MAX_I32: Opcode = Opcode(553);
pub const S_MAX_NUM_F16: Opcode = Opcode(554);
pub const S_MAX_NUM_F32: Opcode = Opcode(555);
pub const S_MAX_U32: Opcode = Opcode(556);
pub const S_MAXIMUM_F16: Opcode = Opcode(557);
pub const S_MAXIMUM_F32: Opcode = Opcode(558);
pub const S_MIN_I32: Opcode = Opcode(559);
pub const S_MIN_NUM_F16: Opcode = Opcode(560);
pub const S_MIN_NUM_F32: Opcode = Opcode(561);
pub const S_MIN_U32: Opcode = Opcode(562);
pub const S_MINIMUM_F16: Opcode = Opcode(563);
pub const S_MINIMUM_F32: Opcode = Opcode(564);
pub const S_MONITOR_SLEEP: Opcode = Opcode(565);
pub const S_MOV_B32: Opcode = Opcode(566);
pub const S_MOV_B64: Opcode = Opcode(567);
pub const S_MOVK_I32: Opcode = Opcode(568);
pub const S_MOVRELD_B32: Opcode = Opcode(569);
pub const S_MOVRELD_B64: Opcode = Opcode(570);
pub const S_MOVRELS_B32: Opcode = Opcode(571);
pub const S_MOVRELS_B64: Opcode = Opcode(572);
pub const S_MOVRELSD_2_B32: Opcode = Opcode(573);
pub const S_MUL_F16: Opcode = Opcode(574);
pub const S_MUL_F32: Opcode = Opcode(575);
pub const S_MUL_HI_I32: Opcode = Opcode(576);
pub const S_MUL_HI_U32: Opcode = Opcode(577);
pub const S_MUL_I32: Opcode = Opcode(578);
pub const S_MUL_U64: Opcode = Opcode(579);
pub const S_MULK_I32: Opcode = Opcode(580);
pub const S_NAND_B32: Opcode = Opcode(581);
pub const S_NAND_B64: Opcode = Opcode(582);
pub const S_NAND_SAVEEXEC_B32: Opcode = Opcode(583);
pub const S_NAND_SAVEEXEC_B64: Opcode = Opcode(584);
pub const S_NOP: Opcode = Opcode(585);
pub const S_NOR_B32: Opcode = Opcode(586);
pub const S_NOR_B64: Opcode = Opcode(587);
pub const S_NOR_SAVEEXEC_B32: Opcode = Opcode(588);
pub const S_NOR_SAVEEXEC_B64: Opcode = Opcode(589);
pub const S_NOT_B32: Opcode = Opcode(590);
pub const S_NOT_B64: Opcode = Opcode(591);
pub const S_OR_B32: Opcode = Opcode(592);
pub const S_OR_B64: Opcode = Opcode(593);
pub const S_OR_NOT0_SAVEEXEC_B32: Opcode = Opcode(594);
pub const S_OR_NOT0_SAVEEXEC_B64: Opcode = Opcode(595);
pub const S_OR_NOT1_B32: Opcode = Opcode(596);
pub const S_OR_NOT1_B64: Opcode = Opcode(597);
pub const S_OR_NOT1_SAVEEXEC_B32: Opcode = Opcode(598);
pub const S_OR_NOT1_SAVEEXEC_B64: Opcode = Opcode(599);
pub const S_OR_SAVEEXEC_B32: Opcode = Opcode(600);
pub const S_OR_SAVEEXEC_B64: Opcode = Opcode(601);
pub const S_PACK_HH_B32_B16: Opcode = Opcode(602);
pub const S_PACK_HL_B32_B16: Opcode = Opcode(603);
pub const S_PACK_LH_B32_B16: Opcode = Opcode(604);
pub const S_PACK_LL_B32_B16: Opcode = Opcode(605);
pub const S_PREFETCH_DATA: Opcode = Opcode(606);
pub const S_PREFETCH_DATA_PC_REL: Opcode = Opcode(607);
pub const S_PREFETCH_INST: Opcode = Opcode(608);
pub const S_PREFETCH_INST_PC_REL: Opcode = Opcode(609);
pub const S_QUADMASK_B32: Opcode = Opcode(610);
pub const S_QUADMASK_B64: Opcode = Opcode(611);
pub const S_RFE_B64: Opcode = Opcode(612);
pub const S_RFE_I64: Opcode = Opcode(613);
pub const S_RNDNE_F16: Opcode = Opcode(614);
pub const S_RNDNE_F32: Opcode = Opcode(615);
pub const S_ROUND_MODE: Opcode = Opcode(616);
pub const S_SENDMSG: Opcode = Opcode(617);
pub const S_SENDMSG_RTN_B32: Opcode = Opcode(618);
pub const S_SENDMSG_RTN_B64: Opcode = Opcode(619);
pub const S_SENDMSGHALT: Opcode = Opcode(620);
pub const S_SET_PC_I64: Opcode = Opcode(621);
pub const S_SET_VGPR_MSB: Opcode = Opcode(622);
pub const S_SETHALT: Opcode = Opcode(623);
pub const S_SETKILL: Opcode = Opcode(624);
pub const S_SETPC_B64: Opcode = Opcode(625);
pub const S_SETPRIO: Opcode = Opcode(626);
pub const S_SETPRIO_INC_WG: Opcode = Opcode(627);
pub const S_SETREG_B32: Opcode = Opcode(628);
pub const S_SETREG_IMM32_B32: Opcode = Opcode(629);
pub const S_SEXT_I32_I16: Opcode = Opcode(630);
pub const S_SEXT_I32_I8: Opcode = Opcode(631);
pub const S_SLEEP: Opcode = Opcode(632);
pub const S_SLEEP_VAR: Opcode = Opcode(633);
pub const S_SUB_CO_CI_U32: Opcode = Opcode(634);
pub const S_SUB_CO_I32: Opcode = Opcode(635);
pub const S_SUB_CO_U32: Opcode = Opcode(636);
pub const S_SUB_F16: Opcode = Opcode(637);
pub const S_SUB_F32: Opcode = Opcode(638);
pub const S_SUB_NC_U64: Opcode = Opcode(639);
pub const S_SWAP_PC_I64: Opcode = Opcode(640);
pub const S_SWAPPC_B64: Opcode = Opcode(641);
pub const S_TRAP: Opcode = Opcode(642);
pub const S_TRUNC_F16: Opcode = Opcode(643);
pub const S_TRUNC_F32: Opcode = Opcode(644);
pub const S_TTRACEDATA: Opcode = Opcode(645);
pub const S_TTRACEDATA_IMM: Opcode = Opcode(646);
pub const S_VERSION: Opcode = Opcode(647);
pub const S_WAIT_ALU: Opcode = Opcode(648);
pub const S_WAIT_ASYNCCNT: Opcode = Opcode(649);
pub const S_WAIT_BVHCNT: Opcode = Opcode(650);
pub const S_WAIT_DSCNT: Opcode = Opcode(651);
pub const S_WAIT_EVENT: Opcode = Opcode(652);
pub const S_WAIT_EXPCNT: Opcode = Opcode(653);
pub const S_WAIT_IDLE: Opcode = Opcode(654);
pub const S_WAIT_KMCNT: Opcode = Opcode(655);
pub const S_WAIT_LOADCNT: Opcode = Opcode(656);
pub const S_WAIT_LOADCNT_DSCNT: Opcode = Opcode(657);
pub const S_WAIT_SAMPLECNT: Opcode = Opcode(658);
pub const S_WAIT_STORECNT: Opcode = Opcode(659);
pub const S_WAIT_STORECNT_DSCNT: Opcode = Opcode(660);
pub const S_WAIT_TENSORCNT: Opcode = Opcode(661);
pub const S_WAIT_XCNT: Opcode = Opcode(662);
pub const S_WAITCNT: Opcode = Opcode(663);
pub const S_WAKEUP: Opcode = Opcode(664);
pub const S_WAKEUP_BARRIER: Opcode = Opcode(665);
pub const S_WQM_B32: Opcode = Opcode(666);
pub const S_WQM_B64: Opcode = Opcode(667);
pub const S_XNOR_B32: Opcode = Opcode(668);
pub const S_XNOR_B64: Opcode = Opcode(669);
pub const S_XNOR_SAVEEXEC_B32: Opcode = Opcode(670);
pub const S_XNOR_SAVEEXEC_B64: Opcode = Opcode(671);
pub const S_XOR_B32: Opcode = Opcode(672);
pub const S_XOR_B64: Opcode = Opcode(673);
pub const S_XOR_SAVEEXEC_B32: Opcode = Opcode(674);
pub const S_XOR_SAVEEXEC_B64: Opcode = Opcode(675);
pub const SCRATCH_LOAD_B128: Opcode = Opcode(676);
pub const SCRATCH_LOAD_B32: Opcode = Opcode(677);
pub const SCRATCH_LOAD_B64: Opcode = Opcode(678);
pub const SCRATCH_LOAD_B96: Opcode = Opcode(679);
pub const SCRATCH_LOAD_BLOCK: Opcode = Opcode(680);
pub const SCRATCH_LOAD_D16_B16: Opcode = Opcode(681);
pub const SCRATCH_LOAD_D16_HI_B16: Opcode = Opcode(682);
pub const SCRATCH_LOAD_D16_HI_I8: Opcode = Opcode(683);
pub const SCRATCH_LOAD_D16_HI_U8: Opcode = Opcode(684);
pub const SCRATCH_LOAD_D16_I8: Opcode = Opcode(685);
pub const SCRATCH_LOAD_D16_U8: Opcode = Opcode(686);
pub const SCRATCH_LOAD_I16: Opcode = Opcode(687);
pub const SCRATCH_LOAD_I8: Opcode = Opcode(688);
pub const SCRATCH_LOAD_U16: Opcode = Opcode(689);
pub const SCRATCH_LOAD_U8: Opcode = Opcode(690);
pub const SCRATCH_STORE_B128: Opcode = Opcode(691);
pub const SCRATCH_STORE_B16: Opcode = Opcode(692);
pub const SCRATCH_STORE_B32: Opcode = Opcode(693);
pub const SCRATCH_STORE_B64: Opcode = Opcode(694);
pub const SCRATCH_STORE_B8: Opcode = Opcode(695);
pub const SCRATCH_STORE_B96: Opcode = Opcode(696);
pub const SCRATCH_STORE_BLOCK: Opcode = Opcode(697);
pub const SCRATCH_STORE_D16_HI_B16: Opcode = Opcode(698);
pub const SCRATCH_STORE_D16_HI_B8: Opcode = Opcode(699);
pub const TENSOR_LOAD_TO_LDS: Opcode = Opcode(700);
pub const TENSOR_SAVE: Opcode = Opcode(701);
pub const TENSOR_STOP: Opcode = Opcode(702);
pub const TENSOR_STORE_FROM_LDS: Opcode = Opcode(703);
pub const V_ADD3_U32: Opcode = Opcode(704);
pub const V_ADD_CO_CI_U32: Opcode = Opcode(705);
pub const V_ADD_CO_U32: Opcode = Opcode(706);
pub const V_ADD_F16: Opcode = Opcode(707);
pub const V_ADD_F32: Opcode = Opcode(708);
pub const V_ADD_F64: Opcode = Opcode(709);
pub const V_ADD_LSHL_U32: Opcode = Opcode(710);
pub const V_ADD_MAX_I32: Opcode = Opcode(711);
pub const V_ADD_MAX_U32: Opcode = Opcode(712);
pub const V_ADD_MIN_I32: Opcode = Opcode(713);
pub const V_ADD_MIN_U32: Opcode = Opcode(714);
pub const V_ADD_NC_I16: Opcode = Opcode(715);
pub const V_ADD_NC_I32: Opcode = Opcode(716);
pub const V_ADD_NC_U16: Opcode = Opcode(717);
pub const V_ADD_NC_U32: Opcode = Opcode(718);
pub const V_ADD_NC_U64: Opcode = Opcode(719);
pub const V_ALIGNBIT_B32: Opcode = Opcode(720);
pub const V_ALIGNBYTE_B32: Opcode = Opcode(721);
pub const V_AND_B16: Opcode = Opcode(722);
pub const V_AND_B32: Opcode = Opcode(723);
pub const V_AND_OR_B32: Opcode = Opcode(724);
pub const V_ASHR_PK_I8_I32: Opcode = Opcode(725);
pub const V_ASHR_PK_U8_I32: Opcode = Opcode(726);
pub const V_ASHRREV_I16: Opcode = Opcode(727);
pub const V_ASHRREV_I32: Opcode = Opcode(728);
pub const V_ASHRREV_I64: Opcode = Opcode(729);
pub const V_BCNT_U32_B32: Opcode = Opcode(730);
pub const V_BFE_I32: Opcode = Opcode(731);
pub const V_BFE_U32: Opcode = Opcode(732);
pub const V_BFI_B32: Opcode = Opcode(733);
pub const V_BFM_B32: Opcode = Opcode(734);
pub const V_BFREV_B32: Opcode = Opcode(735);
pub const V_BITOP3_B16: Opcode = Opcode(736);
pub const V_BITOP3_B32: Opcode = Opcode(737);
pub const V_CEIL_F16: Opcode = Opcode(738);
pub const V_CEIL_F32: Opcode = Opcode(739);
pub const V_CEIL_F64: Opcode = Opcode(740);
pub const V_CLS_I32: Opcode = Opcode(741);
pub const V_CLZ_I32_U32: Opcode = Opcode(742);
pub const V_CMP_CLASS_F16: Opcode = Opcode(743);
pub const V_CMP_CLASS_F32: Opcode = Opcode(744);
pub const V_CMP_CLASS_F64: Opcode = Opcode(745);
pub const V_CMP_EQ_F16: Opcode = Opcode(746);
pub const V_CMP_EQ_F32: Opcode = Opcode(747);
pub const V_CMP_EQ_F64: Opcode = Opcode(748);
pub const V_CMP_EQ_I16: Opcode = Opcode(749);
pub const V_CMP_EQ_I32: Opcode = Opcode(750);
pub const V_CMP_EQ_I64: Opcode = Opcode(751);
pub const V_CMP_EQ_U16: Opcode = Opcode(752);
pub const V_CMP_EQ_U32: Opcode = Opcode(753);
pub const V_CMP_EQ_U64: Opcode = Opcode(754);
pub const V_CMP_GE_F16: Opcode = Opcode(755);
pub const V_CMP_GE_F32: Opcode = Opcode(756);
pub const V_CMP_GE_F64: Opcode = Opcode(757);
pub const V_CMP_GE_I16: Opcode = Opcode(758);
pub const V_CMP_GE_I32: Opcode = Opcode(759);
pub const V_CMP_GE_I64: Opcode = Opcode(760);
pub const V_CMP_GE_U16: Opcode = Opcode(761);
pub const V_CMP_GE_U32: Opcode = Opcode(762);
pub const V_CMP_GE_U64: Opcode = Opcode(763);
pub const V_CMP_GT_F16: Opcode = Opcode(764);
pub const V_CMP_GT_F32: Opcode = Opcode(765);
pub const V_CMP_GT_F64: Opcode = Opcode(766);
pub const V_CMP_GT_I16: Opcode = Opcode(767);
pub const V_CMP_GT_I32: Opcode = Opcode(768);
pub const V_CMP_GT_I64: Opcode = Opcode(769);
pub const V_CMP_GT_U16: Opcode = Opcode(770);
pub const V_CMP_GT_U32: Opcode = Opcode(771);
pub const V_CMP_GT_U64: Opcode = Opcode(772);
pub const V_CMP_LE_F16: Opcode = Opcode(773);
pub const V_CMP_LE_F32: Opcode = Opcode(774);
pub const V_CMP_LE_F64: Opcode = Opcode(775);
pub const V_CMP_LE_I16: Opcode = Opcode(776);
pub const V_CMP_LE_I32: Opcode = Opcode(777);
pub const V_CMP_LE_I64: Opcode = Opcode(778);
pub const V_CMP_LE_U16: Opcode = Opcode(779);
pub const V_CMP_LE_U32: Opcode = Opcode(780);
pub const V_CMP_LE_U64: Opcode = Opcode(781);
pub const V_CMP_LG_F16: Opcode = Opcode(782);
pub const V_CMP_LG_F32: Opcode = Opcode(783);
pub const V_CMP_LG_F64: Opcode = Opcode(784);
pub const V_CMP_LT_F16: Opcode = Opcode(785);
pub const V_CMP_LT_F32: Opcode = Opcode(786);
pub const V_CMP_LT_F64: Opcode = Opcode(787);
pub const V_CMP_LT_I16: Opcode = Opcode(788);
pub const V_CMP_LT_I32: Opcode = Opcode(789);
pub const V_CMP_LT_I64: Opcode = Opcode(790);
pub const V_CMP_LT_U16: Opcode = Opcode(791);
pub const V_CMP_LT_U32: Opcode = Opcode(792);
pub const V_CMP_LT_U64: Opcode = Opcode(793);
pub const V_CMP_NE_I16: Opcode = Opcode(794);
pub const V_CMP_NE_I32: Opcode = Opcode(795);
pub const V_CMP_NE_I64: Opcode = Opcode(796);
pub const V_CMP_NE_U16: Opcode = Opcode(797);
pub const V_CMP_NE_U32: Opcode = Opcode(798);
pub const V_CMP_NE_U64: Opcode = Opcode(799);
pub const V_CMP_NEQ_F16: Opcode = Opcode(800);
pub const V_CMP_NEQ_F32: Opcode = Opcode(801);
pub const V_CMP_NEQ_F64: Opcode = Opcode(802);
pub const V_CMP_NGE_F16: Opcode = Opcode(803);
pub const V_CMP_NGE_F32: Opcode = Opcode(804);
pub const V_CMP_NGE_F64: Opcode = Opcode(805);
pub const V_CMP_NGT_F16: Opcode = Opcode(806);
pub const V_CMP_NGT_F32: Opcode = Opcode(807);
pub const V_CMP_NGT_F64: Opcode = Opcode(808);
pub const V_CMP_NLE_F16: Opcode = Opcode(809);
pub const V_CMP_NLE_F32: Opcode = Opcode(810);
pub const V_CMP_NLE_F64: Opcode = Opcode(811);
pub const V_CMP_NLG_F16: Opcode = Opcode(812);
pub const V_CMP_NLG_F32: Opcode = Opcode(813);
pub const V_CMP_NLG_F64: Opcode = Opcode(814);
pub const V_CMP_NLT_F16: Opcode = Opcode(815);
pub const V_CMP_NLT_F32: Opcode = Opcode(816);
pub const V_CMP_NLT_F64: Opcode = Opcode(817);
pub const V_CMP_O_F16: Opcode = Opcode(818);
pub const V_CMP_O_F32: Opcode = Opcode(819);
pub const V_CMP_O_F64: Opcode = Opcode(820);
pub const V_CMP_U_F16: Opcode = Opcode(821);
pub const V_CMP_U_F32: Opcode = Opcode(822);
pub const V_CMP_U_F64: Opcode = Opcode(823);
pub const V_CMPX_CLASS_F16: Opcode = Opcode(824);
pub const V_CMPX_CLASS_F32: Opcode = Opcode(825);
pub const V_CMPX_CLASS_F64: Opcode = Opcode(826);
pub const V_CMPX_EQ_F16: Opcode = Opcode(827);
pub const V_CMPX_EQ_F32: Opcode = Opcode(828);
pub const V_CMPX_EQ_F64: Opcode = Opcode(829);
pub const V_CMPX_EQ_I16: Opcode = Opcode(830);
pub const V_CMPX_EQ_I32: Opcode = Opcode(831);
pub const V_CMPX_EQ_I64: Opcode = Opcode(832);
pub const V_CMPX_EQ_U16: Opcode = Opcode(833);
pub const V_CMPX_EQ_U32: Opcode = Opcode(834);
pub const V_CMPX_EQ_U64: Opcode = Opcode(835);
pub const V_CMPX_GE_F16: Opcode = Opcode(836);
pub const V_CMPX_GE_F32: Opcode = Opcode(837);
pub const V_CMPX_GE_F64: Opcode = Opcode(838);
pub const V_CMPX_GE_I16: Opcode = Opcode(839);
pub const V_CMPX_GE_I32: Opcode = Opcode(840);
pub const V_CMPX_GE_I64: Opcode = Opcode(841);
pub const V_CMPX_GE_U16: Opcode = Opcode(842);
pub const V_CMPX_GE_U32: Opcode = Opcode(843);
pub const V_CMPX_GE_U64: Opcode = Opcode(844);
pub const V_CMPX_GT_F16: Opcode = Opcode(845);
pub const V_CMPX_GT_F32: Opcode = Opcode(846);
pub const V_CMPX_GT_F64: Opcode = Opcode(847);
pub const V_CMPX_GT_I16: Opcode = Opcode(848);
pub const V_CMPX_GT_I32: Opcode = Opcode(849);
pub const V_CMPX_GT_I64: Opcode = Opcode(850);
pub const V_CMPX_GT_U16: Opcode = Opcode(851);
pub const V_CMPX_GT_U32: Opcode = Opcode(852);
pub const V_CMPX_GT_U64: Opcode = Opcode(853);
pub const V_CMPX_LE_F16: Opcode = Opcode(854);
pub const V_CMPX_LE_F32: Opcode = Opcode(855);
pub const V_CMPX_LE_F64: Opcode = Opcode(856);
pub const V_CMPX_LE_I16: Opcode = Opcode(857);
pub const V_CMPX_LE_I32: Opcode = Opcode(858);
pub const V_CMPX_LE_I64: Opcode = Opcode(859);
pub const V_CMPX_LE_U16: Opcode = Opcode(860);
pub const V_CMPX_LE_U32: Opcode = Opcode(861);
pub const V_CMPX_LE_U64: Opcode = Opcode(862);
pub const V_CMPX_LG_F16: Opcode = Opcode(863);
pub const V_CMPX_LG_F32: Opcode = Opcode(864);
pub const V_CMPX_LG_F64: Opcode = Opcode(865);
pub const V_CMPX_LT_F16: Opcode = Opcode(866);
pub const V_CMPX_LT_F32: Opcode = Opcode(867);
pub const V_CMPX_LT_F64: Opcode = Opcode(868);
pub const V_CMPX_LT_I16: Opcode = Opcode(869);
pub const V_CMPX_LT_I32: Opcode = Opcode(870);
pub const V_CMPX_LT_I64: Opcode = Opcode(871);
pub const V_CMPX_LT_U16: Opcode = Opcode(872);
pub const V_CMPX_LT_U32: Opcode = Opcode(873);
pub const V_CMPX_LT_U64: Opcode = Opcode(874);
pub const V_CMPX_NE_I16: Opcode = Opcode(875);
pub const V_CMPX_NE_I32: Opcode = Opcode(876);
pub const V_CMPX_NE_I64: Opcode = Opcode(877);
pub const V_CMPX_NE_U16: Opcode = Opcode(878);
pub const V_CMPX_NE_U32: Opcode = Opcode(879);
pub const V_CMPX_NE_U64: Opcode = Opcode(880);
pub const V_CMPX_NEQ_F16: Opcode = Opcode(881);
pub const V_CMPX_NEQ_F32: Opcode = Opcode(882);
pub const V_CMPX_NEQ_F64: Opcode = Opcode(883);
pub const V_CMPX_NGE_F16: Opcode = Opcode(884);
pub const V_CMPX_NGE_F32: Opcode = Opcode(885);
pub const V_CMPX_NGE_F64: Opcode = Opcode(886);
pub const V_CMPX_NGT_F16: Opcode = Opcode(887);
pub const V_CMPX_NGT_F32: Opcode = Opcode(888);
pub const V_CMPX_NGT_F64: Opcode = Opcode(889);
pub const V_CMPX_NLE_F16: Opcode = Opcode(890);
pub const V_CMPX_NLE_F32: Opcode = Opcode(891);
pub const V_CMPX_NLE_F64: Opcode = Opcode(892);
pub const V_CMPX_NLG_F16: Opcode = Opcode(893);
pub const V_CMPX_NLG_F32: Opcode = Opcode(894);
pub const V_CMPX_NLG_F64: Opcode = Opcode(895);
pub const V_CMPX_NLT_F16: Opcode = Opcode(896);
pub const V_CMPX_NLT_F32: Opcode = Opcode(897);
pub const V_CMPX_NLT_F64: Opcode = Opcode(898);
pub const V_CMPX_O_F16: Opcode = Opcode(899);
pub const V_CMPX_O_F32: Opcode = Opcode(900);
pub const V_CMPX_O_F64: Opcode = Opcode(901);
pub const V_CMPX_U_F16: Opcode = Opcode(902);
pub const V_CMPX_U_F32: Opcode = Opcode(903);
pub const V_CMPX_U_F64: Opcode = Opcode(904);
pub const V_CNDMASK_B16: Opcode = Opcode(905);
pub const V_CNDMASK_B32: Opcode = Opcode(906);
pub const V_COS_BF16: Opcode = Opcode(907);
pub const V_COS_F16: Opcode = Opcode(908);
pub const V_COS_F32: Opcode = Opcode(909);
pub const V_CTZ_I32_B32: Opcode = Opcode(910);
pub const V_CUBEID_F32: Opcode = Opcode(911);
pub const V_CUBEMA_F32: Opcode = Opcode(912);
pub const V_CUBESC_F32: Opcode = Opcode(913);
pub const V_CUBETC_F32: Opcode = Opcode(914);
pub const V_CVT_F16_BF8: Opcode = Opcode(915);
pub const V_CVT_F16_F32: Opcode = Opcode(916);
pub const V_CVT_F16_FP8: Opcode = Opcode(917);
pub const V_CVT_F16_I16: Opcode = Opcode(918);
pub const V_CVT_F16_U16: Opcode = Opcode(919);
pub const V_CVT_F32_BF16: Opcode = Opcode(920);
pub const V_CVT_F32_BF8: Opcode = Opcode(921);
pub const V_CVT_F32_F16: Opcode = Opcode(922);
pub const V_CVT_F32_F64: Opcode = Opcode(923);
pub const V_CVT_F32_FP8: Opcode = Opcode(924);
pub const V_CVT_F32_I32: Opcode = Opcode(925);
pub const V_CVT_F32_U32: Opcode = Opcode(926);
pub const V_CVT_F32_UBYTE0: Opcode = Opcode(927);
pub const V_CVT_F32_UBYTE1: Opcode = Opcode(928);
pub const V_CVT_F32_UBYTE2: Opcode = Opcode(929);
pub const V_CVT_F32_UBYTE3: Opcode = Opcode(930);
pub const V_CVT_F64_F32: Opcode = Opcode(931);
pub const V_CVT_F64_I32: Opcode = Opcode(932);
pub const V_CVT_F64_U32: Opcode = Opcode(933);
pub const V_CVT_FLOOR_I32_F32: Opcode = Opcode(934);
pub const V_CVT_I16_F16: Opcode = Opcode(935);
pub const V_CVT_I32_F32: Opcode = Opcode(936);
pub const V_CVT_I32_F64: Opcode = Opcode(937);
pub const V_CVT_I32_I16: Opcode = Opcode(938);
pub const V_CVT_NEAREST_I32_F32: Opcode = Opcode(939);
pub const V_CVT_NORM_I16_F16: Opcode = Opcode(940);
pub const V_CVT_NORM_U16_F16: Opcode = Opcode(941);
pub const V_CVT_OFF_F32_I4: Opcode = Opcode(942);
pub const V_CVT_PK_BF16_F32: Opcode = Opcode(943);
pub const V_CVT_PK_BF8_F16: Opcode = Opcode(944);
pub const V_CVT_PK_BF8_F32: Opcode = Opcode(945);
pub const V_CVT_PK_F16_BF8: Opcode = Opcode(946);
pub const V_CVT_PK_F16_F32: Opcode = Opcode(947);
pub const V_CVT_PK_F16_FP8: Opcode = Opcode(948);
pub const V_CVT_PK_F32_BF8: Opcode = Opcode(949);
pub const V_CVT_PK_F32_FP8: Opcode = Opcode(950);
pub const V_CVT_PK_FP8_F16: Opcode = Opcode(951);
pub const V_CVT_PK_FP8_F32: Opcode = Opcode(952);
pub const V_CVT_PK_I16_F32: Opcode = Opcode(953);
pub const V_CVT_PK_I16_I32: Opcode = Opcode(954);
pub const V_CVT_PK_NORM_I16_F16: Opcode = Opcode(955);
pub const V_CVT_PK_NORM_I16_F32: Opcode = Opcode(956);
pub const V_CVT_PK_NORM_U16_F16: Opcode = Opcode(957);
pub const V_CVT_PK_NORM_U16_F32: Opcode = Opcode(958);
pub const V_CVT_PK_RTZ_F16_F32: Opcode = Opcode(959);
pub const V_CVT_PK_U16_F32: Opcode = Opcode(960);
pub const V_CVT_PK_U16_U32: Opcode = Opcode(961);
pub const V_CVT_PK_U8_F32: Opcode = Opcode(962);
pub const V_CVT_SCALE_PK16_BF16_BF6: Opcode = Opcode(963);
pub const V_CVT_SCALE_PK16_BF16_FP6: Opcode = Opcode(964);
pub const V_CVT_SCALE_PK16_F16_BF6: Opcode = Opcode(965);
pub const V_CVT_SCALE_PK16_F16_FP6: Opcode = Opcode(966);
pub const V_CVT_SCALE_PK16_F32_BF6: Opcode = Opcode(967);
pub const V_CVT_SCALE_PK16_F32_FP6: Opcode = Opcode(968);
pub const V_CVT_SCALE_PK8_BF16_BF8: Opcode = Opcode(969);
pub const V_CVT_SCALE_PK8_BF16_FP4: Opcode = Opcode(970);
pub const V_CVT_SCALE_PK8_BF16_FP8: Opcode = Opcode(971);
pub const V_CVT_SCALE_PK8_F16_BF8: Opcode = Opcode(972);
pub const V_CVT_SCALE_PK8_F16_FP4: Opcode = Opcode(973);
pub const V_CVT_SCALE_PK8_F16_FP8: Opcode = Opcode(974);
pub const V_CVT_SCALE_PK8_F32_BF8: Opcode = Opcode(975);
pub const V_CVT_SCALE_PK8_F32_FP4: Opcode = Opcode(976);
pub const V_CVT_SCALE_PK8_F32_FP8: Opcode = Opcode(977);
pub const V_CVT_SCALEF32_PK16_BF6_BF16: Opcode = Opcode(978);
pub const V_CVT_SCALEF32_PK16_BF6_F16: Opcode = Opcode(979);
pub const V_CVT_SCALEF32_PK16_BF6_F32: Opcode = Opcode(980);
pub const V_CVT_SCALEF32_PK16_FP6_BF16: Opcode = Opcode(981);
pub const V_CVT_SCALEF32_PK16_FP6_F16: Opcode = Opcode(982);
pub const V_CVT_SCALEF32_PK16_FP6_F32: Opcode = Opcode(983);
pub const V_CVT_SCALEF32_PK8_BF8_BF16: Opcode = Opcode(984);
pub const V_CVT_SCALEF32_PK8_BF8_F16: Opcode = Opcode(985);
pub const V_CVT_SCALEF32_PK8_BF8_F32: Opcode = Opcode(986);
pub const V_CVT_SCALEF32_PK8_FP4_BF16: Opcode = Opcode(987);
pub const V_CVT_SCALEF32_PK8_FP4_F16: Opcode = Opcode(988);
pub const V_CVT_SCALEF32_PK8_FP4_F32: Opcode = Opcode(989);
pub const V_CVT_SCALEF32_PK8_FP8_BF16: Opcode = Opcode(990);
pub const V_CVT_SCALEF32_PK8_FP8_F16: Opcode = Opcode(991);
pub const V_CVT_SCALEF32_PK8_FP8_F32: Opcode = Opcode(992);
pub const V_CVT_SCALEF32_SR_PK16_BF6_BF16: Opcode = Opcode(993);
pub const V_CVT_SCALEF32_SR_PK16_BF6_F16: Opcode = Opcode(994);
pub const V_CVT_SCALEF32_SR_PK16_BF6_F32: Opcode = Opcode(995);
pub const V_CVT_SCALEF32_SR_PK16_FP6_BF16: Opcode = Opcode(996);
pub const V_CVT_SCALEF32_SR_PK16_FP6_F16: Opcode = Opcode(997);
pub const V_CVT_SCALEF32_SR_PK16_FP6_F32: Opcode = Opcode(998);
pub const V_CVT_SCALEF32_SR_PK8_BF8_BF16: Opcode = Opcode(999);
pub const V_CVT_SCALEF32_SR_PK8_BF8_F16: Opcode = Opcode(1000);
pub const V_CVT_SCALEF32_SR_PK8_BF8_F32: Opcode = Opcode(1001);
pub const V_CVT_SCALEF32_SR_PK8_FP4_BF16: Opcode = Opcode(1002);
pub const V_CVT_SCALEF32_SR_PK8_FP4_F16: Opcode = Opcode(1003);
pub const V_CVT_SCALEF32_SR_PK8_FP4_F32: Opcode = Opcode(1004);
pub const V_CVT_SCALEF32_SR_PK8_FP8_BF16: Opcode = Opcode(1005);
pub const V_CVT_SCALEF32_SR_PK8_FP8_F16: Opcode = Opcode(1006);
pub const V_CVT_SCALEF32_SR_PK8_FP8_F32: Opcode = Opcode(1007);
pub const V_CVT_SR_BF8_F16: Opcode = Opcode(1008);
pub const V_CVT_SR_BF8_F32: Opcode = Opcode(1009);
pub const V_CVT_SR_FP8_F16: Opcode = Opcode(1010);
pub const V_CVT_SR_FP8_F32: Opcode = Opcode(1011);
pub const V_CVT_SR_PK_BF16_F32: Opcode = Opcode(1012);
pub const V_CVT_SR_PK_F16_F32: Opcode = Opcode(1013);
pub const V_CVT_U16_F16: Opcode = Opcode(1014);
pub const V_CVT_U32_F32: Opcode = Opcode(1015);
pub const V_CVT_U32_F64: Opcode = Opcode(1016);
pub const V_CVT_U32_U16: Opcode = Opcode(1017);
pub const V_DIV_FIXUP_F16: Opcode = Opcode(1018);
pub const V_DIV_FIXUP_F32: Opcode = Opcode(1019);
pub const V_DIV_FIXUP_F64: Opcode = Opcode(1020);
pub const V_DIV_FMAS_F32: Opcode = Opcode(1021);
pub const V_DIV_FMAS_F64: Opcode = Opcode(1022);
pub const V_DIV_SCALE_F32: Opcode = Opcode(1023);
pub const V_DIV_SCALE_F64: Opcode = Opcode(1024);
pub const V_DOT2_BF16_BF16: Opcode = Opcode(1025);
pub const V_DOT2_F16_F16: Opcode = Opcode(1026);
pub const V_DOT2_F32_BF16: Opcode = Opcode(1027);
pub const V_DOT2_F32_F16: Opcode = Opcode(1028);
pub const V_DOT4_F32_BF8_BF8: Opcode = Opcode(1029);
pub const V_DOT4_F32_BF8_FP8: Opcode = Opcode(1030);
pub const V_DOT4_F32_FP8_BF8: Opcode = Opcode(1031);
pub const V_DOT4_F32_FP8_FP8: Opcode = Opcode(1032);
pub const V_DOT4_I32_IU8: Opcode = Opcode(1033);
pub const V_DOT4_U32_U8: Opcode = Opcode(1034);
pub const V_DOT8_I32_IU4: Opcode = Opcode(1035);
pub const V_DOT8_U32_U4: Opcode = Opcode(1036);
pub const V_DUAL_ADD_F32: Opcode = Opcode(1037);
pub const V_DUAL_ADD_F64: Opcode = Opcode(1038);
pub const V_DUAL_ADD_NC_U32: Opcode = Opcode(1039);
pub const V_DUAL_AND_B32: Opcode = Opcode(1040);
pub const V_DUAL_ASHRREV_I32: Opcode = Opcode(1041);
pub const V_DUAL_BITOP2_B32: Opcode = Opcode(1042);
pub const V_DUAL_CNDMASK_B32: Opcode = Opcode(1043);
pub const V_DUAL_DOT2ACC_F32_BF16: Opcode = Opcode(1044);
pub const V_DUAL_DOT2ACC_F32_F16: Opcode = Opcode(1045);
pub const V_DUAL_FMA_F32: Opcode = Opcode(1046);
pub const V_DUAL_FMA_F64: Opcode = Opcode(1047);
pub const V_DUAL_FMAAK_F32: Opcode = Opcode(1048);
pub const V_DUAL_FMAC_F32: Opcode = Opcode(1049);
pub const V_DUAL_FMAMK_F32: Opcode = Opcode(1050);
pub const V_DUAL_LSHLREV_B32: Opcode = Opcode(1051);
pub const V_DUAL_LSHRREV_B32: Opcode = Opcode(1052);
pub const V_DUAL_MAX_I32: Opcode = Opcode(1053);
pub const V_DUAL_MAX_NUM_F32: Opcode = Opcode(1054);
pub const V_DUAL_MAX_NUM_F64: Opcode = Opcode(1055);
pub const V_DUAL_MIN_I32: Opcode = Opcode(1056);
pub const V_DUAL_MIN_NUM_F32: Opcode = Opcode(1057);
pub const V_DUAL_MIN_NUM_F64: Opcode = Opcode(1058);
pub const V_DUAL_MOV_B32: Opcode = Opcode(1059);
pub const V_DUAL_MUL_DX9_ZERO_F32: Opcode = Opcode(1060);
pub const V_DUAL_MUL_F32: Opcode = Opcode(1061);
pub const V_DUAL_MUL_F64: Opcode = Opcode(1062);
pub const V_DUAL_SUB_F32: Opcode = Opcode(1063);
pub const V_DUAL_SUB_NC_U32: Opcode = Opcode(1064);
pub const V_DUAL_SUBREV_F32: Opcode = Opcode(1065);
pub const V_EXP_BF16: Opcode = Opcode(1066);
pub const V_EXP_F16: Opcode = Opcode(1067);
pub const V_EXP_F32: Opcode = Opcode(1068);
pub const V_FLOOR_F16: Opcode = Opcode(1069);
pub const V_FLOOR_F32: Opcode = Opcode(1070);
pub const V_FLOOR_F64: Opcode = Opcode(1071);
pub const V_FMA_DX9_ZERO_F32: Opcode = Opcode(1072);
pub const V_FMA_F16: Opcode = Opcode(1073);
pub const V_FMA_F32: Opcode = Opcode(1074);
pub const V_FMA_F64: Opcode = Opcode(1075);
pub const V_FMA_MIX_F32: Opcode = Opcode(1076);
pub const V_FMA_MIX_F32_BF16: Opcode = Opcode(1077);
pub const V_FMA_MIXHI_BF16: Opcode = Opcode(1078);
pub const V_FMA_MIXHI_F16: Opcode = Opcode(1079);
pub const V_FMA_MIXLO_BF16: Opcode = Opcode(1080);
pub const V_FMA_MIXLO_F16: Opcode = Opcode(1081);
pub const V_FMAAK_F16: Opcode = Opcode(1082);
pub const V_FMAAK_F32: Opcode = Opcode(1083);
pub const V_FMAAK_F64: Opcode = Opcode(1084);
pub const V_FMAC_F16: Opcode = Opcode(1085);
pub const V_FMAC_F32: Opcode = Opcode(1086);
pub const V_FMAC_F64: Opcode = Opcode(1087);
pub const V_FMAMK_F16: Opcode = Opcode(1088);
pub const V_FMAMK_F32: Opcode = Opcode(1089);
pub const V_FMAMK_F64: Opcode = Opcode(1090);
pub const V_FRACT_F16: Opcode = Opcode(1091);
pub const V_FRACT_F32: Opcode = Opcode(1092);
pub const V_FRACT_F64: Opcode = Opcode(1093);
pub const V_FREXP_EXP_I16_F16: Opcode = Opcode(1094);
pub const V_FREXP_EXP_I32_F32: Opcode = Opcode(1095);
pub const V_FREXP_EXP_I32_F64: Opcode = Opcode(1096);
pub const V_FREXP_MANT_F16: Opcode = Opcode(1097);
pub const V_FREXP_MANT_F32: Opcode = Opcode(1098);
pub const V_FREXP_MANT_F64: Opcode = Opcode(1099);
pub const V_INTERP_P10_F16_F32: Opcode = Opcode(1100);
pub const V_INTERP_P10_F32: Opcode = Opcode(1101);
pub const V_INTERP_P10_RTZ_F16_F32: Opcode = Opcode(1102);
pub const V_INTERP_P2_F16_F32: Opcode = Opcode(1103);
pub const V_INTERP_P2_F32: Opcode = Opcode(1104);
pub const V_INTERP_P2_RTZ_F16_F32: Opcode = Opcode(1105);
pub const V_LDEXP_F16: Opcode = Opcode(1106);
pub const V_LDEXP_F32: Opcode = Opcode(1107);
pub const V_LDEXP_F64: Opcode = Opcode(1108);
pub const V_LERP_U8: Opcode = Opcode(1109);
pub const V_LOG_BF16: Opcode = Opcode(1110);
pub const V_LOG_F16: Opcode = Opcode(1111);
pub const V_LOG_F32: Opcode = Opcode(1112);
pub const V_LSHL_ADD_U32: Opcode = Opcode(1113);
pub const V_LSHL_ADD_U64: Opcode = Opcode(1114);
pub const V_LSHL_OR_B32: Opcode = Opcode(1115);
pub const V_LSHLREV_B16: Opcode = Opcode(1116);
pub const V_LSHLREV_B32: Opcode = Opcode(1117);
pub const V_LSHLREV_B64: Opcode = Opcode(1118);
pub const V_LSHRREV_B16: Opcode = Opcode(1119);
pub const V_LSHRREV_B32: Opcode = Opcode(1120);
pub const V_LSHRREV_B64: Opcode = Opcode(1121);
pub const V_MAD_CO_I64_I32: Opcode = Opcode(1122);
pub const V_MAD_CO_U64_U32: Opcode = Opcode(1123);
pub const V_MAD_I16: Opcode = Opcode(1124);
pub const V_MAD_I32_I16: Opcode = Opcode(1125);
pub const V_MAD_I32_I24: Opcode = Opcode(1126);
pub const V_MAD_NC_I64_I32: Opcode = Opcode(1127);
pub const V_MAD_NC_U64_U32: Opcode = Opcode(1128);
pub const V_MAD_U16: Opcode = Opcode(1129);
pub const V_MAD_U32: Opcode = Opcode(1130);
pub const V_MAD_U32_U16: Opcode = Opcode(1131);
pub const V_MAD_U32_U24: Opcode = Opcode(1132);
pub const V_MAX3_I16: Opcode = Opcode(1133);
pub const V_MAX3_I32: Opcode = Opcode(1134);
pub const V_MAX3_NUM_F16: Opcode = Opcode(1135);
pub const V_MAX3_NUM_F32: Opcode = Opcode(1136);
pub const V_MAX3_U16: Opcode = Opcode(1137);
pub const V_MAX3_U32: Opcode = Opcode(1138);
pub const V_MAX_I16: Opcode = Opcode(1139);
pub const V_MAX_I32: Opcode = Opcode(1140);
pub const V_MAX_I64: Opcode = Opcode(1141);
pub const V_MAX_NUM_F16: Opcode = Opcode(1142);
pub const V_MAX_NUM_F32: Opcode = Opcode(1143);
pub const V_MAX_NUM_F64: Opcode = Opcode(1144);
pub const V_MAX_U16: Opcode = Opcode(1145);
pub const V_MAX_U32: Opcode = Opcode(1146);
pub const V_MAX_U64: Opcode = Opcode(1147);
pub const V_MAXIMUM3_F16: Opcode = Opcode(1148);
pub const V_MAXIMUM3_F32: Opcode = Opcode(1149);
pub const V_MAXIMUM_F16: Opcode = Opcode(1150);
pub const V_MAXIMUM_F32: Opcode = Opcode(1151);
pub const V_MAXIMUM_F64: Opcode = Opcode(1152);
pub const V_MAXIMUMMINIMUM_F16: Opcode = Opcode(1153);
pub const V_MAXIMUMMINIMUM_F32: Opcode = Opcode(1154);
pub const V_MAXMIN_I32: Opcode = Opcode(1155);
pub const V_MAXMIN_NUM_F16: Opcode = Opcode(1156);
pub const V_MAXMIN_NUM_F32: Opcode = Opcode(1157);
pub const V_MAXMIN_U32: Opcode = Opcode(1158);
pub const V_MBCNT_HI_U32_B32: Opcode = Opcode(1159);
pub const V_MBCNT_LO_U32_B32: Opcode = Opcode(1160);
pub const V_MED3_I16: Opcode = Opcode(1161);
pub const V_MED3_I32: Opcode = Opcode(1162);
pub const V_MED3_NUM_F16: Opcode = Opcode(1163);
pub const V_MED3_NUM_F32: Opcode = Opcode(1164);
pub const V_MED3_U16: Opcode = Opcode(1165);
pub const V_MED3_U32: Opcode = Opcode(1166);
pub const V_MIN3_I16: Opcode = Opcode(1167);
pub const V_MIN3_I32: Opcode = Opcode(1168);
pub const V_MIN3_NUM_F16: Opcode = Opcode(1169);
pub const V_MIN3_NUM_F32: Opcode = Opcode(1170);
pub const V_MIN3_U16: Opcode = Opcode(1171);
pub const V_MIN3_U32: Opcode = Opcode(1172);
pub const V_MIN_I16: Opcode = Opcode(1173);
pub const V_MIN_I32: Opcode = Opcode(1174);
pub const V_MIN_I64: Opcode = Opcode(1175);
pub const V_MIN_NUM_F16: Opcode = Opcode(1176);
pub const V_MIN_NUM_F32: Opcode = Opcode(1177);
pub const V_MIN_NUM_F64: Opcode = Opcode(1178);
pub const V_MIN_U16: Opcode = Opcode(1179);
pub const V_MIN_U32: Opcode = Opcode(1180);
pub const V_MIN_U64: Opcode = Opcode(1181);
pub const V_MINIMUM3_F16: Opcode = Opcode(1182);
pub const V_MINIMUM3_F32: Opcode = Opcode(1183);
pub const V_MINIMUM_F16: Opcode = Opcode(1184);
pub const V_MINIMUM_F32: Opcode = Opcode(1185);
pub const V_MINIMUM_F64: Opcode = Opcode(1186);
pub const V_MINIMUMMAXIMUM_F16: Opcode = Opcode(1187);
pub const V_MINIMUMMAXIMUM_F32: Opcode = Opcode(1188);
pub const V_MINMAX_I32: Opcode = Opcode(1189);
pub const V_MINMAX_NUM_F16: Opcode = Opcode(1190);
pub const V_MINMAX_NUM_F32: Opcode = Opcode(1191);
pub const V_MINMAX_U32: Opcode = Opcode(1192);
pub const V_MOV_B16: Opcode = Opcode(1193);
pub const V_MOV_B32: Opcode = Opcode(1194);
pub const V_MOV_B64: Opcode = Opcode(1195);
pub const V_MOVRELD_B32: Opcode = Opcode(1196);
pub const V_MOVRELS_B32: Opcode = Opcode(1197);
pub const V_MOVRELSD_2_B32: Opcode = Opcode(1198);
pub const V_MOVRELSD_B32: Opcode = Opcode(1199);
pub const V_MQSAD_PK_U16_U8: Opcode = Opcode(1200);
pub const V_MQSAD_U32_U8: Opcode = Opcode(1201);
pub const V_MSAD_U8: Opcode = Opcode(1202);
pub const V_MUL_DX9_ZERO_F32: Opcode = Opcode(1203);
pub const V_MUL_F16: Opcode = Opcode(1204);
pub const V_MUL_F32: Opcode = Opcode(1205);
pub const V_MUL_F64: Opcode = Opcode(1206);
pub const V_MUL_HI_I32: Opcode = Opcode(1207);
pub const V_MUL_HI_I32_I24: Opcode = Opcode(1208);
pub const V_MUL_HI_U32: Opcode = Opcode(1209);
pub const V_MUL_HI_U32_U24: Opcode = Opcode(1210);
pub const V_MUL_I32_I24: Opcode = Opcode(1211);
pub const V_MUL_LO_U16: Opcode = Opcode(1212);
pub const V_MUL_LO_U32: Opcode = Opcode(1213);
pub const V_MUL_U32_U24: Opcode = Opcode(1214);
pub const V_MUL_U64: Opcode = Opcode(1215);
pub const V_MULLIT_F32: Opcode = Opcode(1216);
pub const V_NOP: Opcode = Opcode(1217);
pub const V_NOT_B16: Opcode = Opcode(1218);
pub const V_NOT_B32: Opcode = Opcode(1219);
pub const V_OR3_B32: Opcode = Opcode(1220);
pub const V_OR_B16: Opcode = Opcode(1221);
pub const V_OR_B32: Opcode = Opcode(1222);
pub const V_PACK_B32_F16: Opcode = Opcode(1223);
pub const V_PERM_B32: Opcode = Opcode(1224);
pub const V_PERM_PK16_B4_U4: Opcode = Opcode(1225);
pub const V_PERM_PK16_B6_U4: Opcode = Opcode(1226);
pub const V_PERM_PK16_B8_U4: Opcode = Opcode(1227);
pub const V_PERMLANE16_B32: Opcode = Opcode(1228);
pub const V_PERMLANE16_SWAP_B32: Opcode = Opcode(1229);
pub const V_PERMLANE16_VAR_B32: Opcode = Opcode(1230);
pub const V_PERMLANE64_B32: Opcode = Opcode(1231);
pub const V_PERMLANE_BCAST_B32: Opcode = Opcode(1232);
pub const V_PERMLANE_DOWN_B32: Opcode = Opcode(1233);
pub const V_PERMLANE_IDX_GEN_B32: Opcode = Opcode(1234);
pub const V_PERMLANE_UP_B32: Opcode = Opcode(1235);
pub const V_PERMLANE_XOR_B32: Opcode = Opcode(1236);
pub const V_PERMLANEX16_B32: Opcode = Opcode(1237);
pub const V_PERMLANEX16_VAR_B32: Opcode = Opcode(1238);
pub const V_PIPEFLUSH: Opcode = Opcode(1239);
pub const V_PK_ADD_BF16: Opcode = Opcode(1240);
pub const V_PK_ADD_F16: Opcode = Opcode(1241);
pub const V_PK_ADD_F32: Opcode = Opcode(1242);
pub const V_PK_ADD_I16: Opcode = Opcode(1243);
pub const V_PK_ADD_MAX_I16: Opcode = Opcode(1244);
pub const V_PK_ADD_MAX_U16: Opcode = Opcode(1245);
pub const V_PK_ADD_MIN_I16: Opcode = Opcode(1246);
pub const V_PK_ADD_MIN_U16: Opcode = Opcode(1247);
pub const V_PK_ADD_U16: Opcode = Opcode(1248);
pub const V_PK_ASHRREV_I16: Opcode = Opcode(1249);
pub const V_PK_FMA_BF16: Opcode = Opcode(1250);
pub const V_PK_FMA_F16: Opcode = Opcode(1251);
pub const V_PK_FMA_F32: Opcode = Opcode(1252);
pub const V_PK_FMAC_F16: Opcode = Opcode(1253);
pub const V_PK_LSHLREV_B16: Opcode = Opcode(1254);
pub const V_PK_LSHRREV_B16: Opcode = Opcode(1255);
pub const V_PK_MAD_I16: Opcode = Opcode(1256);
pub const V_PK_MAD_U16: Opcode = Opcode(1257);
pub const V_PK_MAX3_I16: Opcode = Opcode(1258);
pub const V_PK_MAX3_NUM_F16: Opcode = Opcode(1259);
pub const V_PK_MAX3_U16: Opcode = Opcode(1260);
pub const V_PK_MAX_I16: Opcode = Opcode(1261);
pub const V_PK_MAX_NUM_BF16: Opcode = Opcode(1262);
pub const V_PK_MAX_NUM_F16: Opcode = Opcode(1263);
pub const V_PK_MAX_U16: Opcode = Opcode(1264);
pub const V_PK_MAXIMUM3_F16: Opcode = Opcode(1265);
pub const V_PK_MAXIMUM_F16: Opcode = Opcode(1266);
pub const V_PK_MIN3_I16: Opcode = Opcode(1267);
pub const V_PK_MIN3_NUM_F16: Opcode = Opcode(1268);
pub const V_PK_MIN3_U16: Opcode = Opcode(1269);
pub const V_PK_MIN_I16: Opcode = Opcode(1270);
pub const V_PK_MIN_NUM_BF16: Opcode = Opcode(1271);
pub const V_PK_MIN_NUM_F16: Opcode = Opcode(1272);
pub const V_PK_MIN_U16: Opcode = Opcode(1273);
pub const V_PK_MINIMUM3_F16: Opcode = Opcode(1274);
pub const V_PK_MINIMUM_F16: Opcode = Opcode(1275);
pub const V_PK_MUL_BF16: Opcode = Opcode(1276);
pub const V_PK_MUL_F16: Opcode = Opcode(1277);
pub const V_PK_MUL_F32: Opcode = Opcode(1278);
pub const V_PK_MUL_LO_U16: Opcode = Opcode(1279);
pub const V_PK_SUB_I16: Opcode = Opcode(1280);
pub const V_PK_SUB_U16: Opcode = Opcode(1281);
pub const V_PRNG_B32: Opcode = Opcode(1282);
pub const V_QSAD_PK_U16_U8: Opcode = Opcode(1283);
pub const V_RCP_BF16: Opcode = Opcode(1284);
pub const V_RCP_F16: Opcode = Opcode(1285);
pub const V_RCP_F32: Opcode = Opcode(1286);
pub const V_RCP_F64: Opcode = Opcode(1287);
pub const V_RCP_IFLAG_F32: Opcode = Opcode(1288);
pub const V_READFIRSTLANE_B32: Opcode = Opcode(1289);
pub const V_READLANE_B32: Opcode = Opcode(1290);
pub const V_RNDNE_F16: Opcode = Opcode(1291);
pub const V_RNDNE_F32: Opcode = Opcode(1292);
pub const V_RNDNE_F64: Opcode = Opcode(1293);
pub const V_RSQ_BF16: Opcode = Opcode(1294);
pub const V_RSQ_F16: Opcode = Opcode(1295);
pub const V_RSQ_F32: Opcode = Opcode(1296);
pub const V_RSQ_F64: Opcode = Opcode(1297);
pub const V_S_EXP_F16: Opcode = Opcode(1298);
pub const V_S_EXP_F32: Opcode = Opcode(1299);
pub const V_S_LOG_F16: Opcode = Opcode(1300);
pub const V_S_LOG_F32: Opcode = Opcode(1301);
pub const V_S_RCP_F16: Opcode = Opcode(1302);
pub const V_S_RCP_F32: Opcode = Opcode(1303);
pub const V_S_RSQ_F16: Opcode = Opcode(1304);
pub const V_S_RSQ_F32: Opcode = Opcode(1305);
pub const V_S_SQRT_F16: Opcode = Opcode(1306);
pub const V_S_SQRT_F32: Opcode = Opcode(1307);
pub const V_SAD_HI_U8: Opcode = Opcode(1308);
pub const V_SAD_U16: Opcode = Opcode(1309);
pub const V_SAD_U32: Opcode = Opcode(1310);
pub const V_SAD_U8: Opcode = Opcode(1311);
pub const V_SAT_PK4_I4_I8: Opcode = Opcode(1312);
pub const V_SAT_PK4_U4_U8: Opcode = Opcode(1313);
pub const V_SAT_PK_U8_I16: Opcode = Opcode(1314);
pub const V_SIN_BF16: Opcode = Opcode(1315);
pub const V_SIN_F16: Opcode = Opcode(1316);
pub const V_SIN_F32: Opcode = Opcode(1317);
pub const V_SQRT_BF16: Opcode = Opcode(1318);
pub const V_SQRT_F16: Opcode = Opcode(1319);
pub const V_SQRT_F32: Opcode = Opcode(1320);
pub const V_SQRT_F64: Opcode = Opcode(1321);
pub const V_SUB_CO_CI_U32: Opcode = Opcode(1322);
pub const V_SUB_CO_U32: Opcode = Opcode(1323);
pub const V_SUB_F16: Opcode = Opcode(1324);
pub const V_SUB_F32: Opcode = Opcode(1325);
pub const V_SUB_NC_I16: Opcode = Opcode(1326);
pub const V_SUB_NC_I32: Opcode = Opcode(1327);
pub const V_SUB_NC_U16: Opcode = Opcode(1328);
pub const V_SUB_NC_U32: Opcode = Opcode(1329);
pub const V_SUB_NC_U64: Opcode = Opcode(1330);
pub const V_SUBREV_CO_CI_U32: Opcode = Opcode(1331);
pub const V_SUBREV_CO_U32: Opcode = Opcode(1332);
pub const V_SUBREV_F16: Opcode = Opcode(1333);
pub const V_SUBREV_F32: Opcode = Opcode(1334);
pub const V_SUBREV_NC_U32: Opcode = Opcode(1335);
pub const V_SWAP_B16: Opcode = Opcode(1336);
pub const V_SWAP_B32: Opcode = Opcode(1337);
pub const V_SWAPREL_B32: Opcode = Opcode(1338);
pub const V_SWMMAC_BF16_16X16X32_BF16: Opcode = Opcode(1339);
pub const V_SWMMAC_BF16_16X16X64_BF16: Opcode = Opcode(1340);
pub const V_SWMMAC_BF16F32_16X16X64_BF16: Opcode = Opcode(1341);
pub const V_SWMMAC_F16_16X16X128_BF8_BF8: Opcode = Opcode(1342);
pub const V_SWMMAC_F16_16X16X128_BF8_FP8: Opcode = Opcode(1343);
pub const V_SWMMAC_F16_16X16X128_FP8_BF8: Opcode = Opcode(1344);
pub const V_SWMMAC_F16_16X16X128_FP8_FP8: Opcode = Opcode(1345);
pub const V_SWMMAC_F16_16X16X32_F16: Opcode = Opcode(1346);
pub const V_SWMMAC_F16_16X16X64_F16: Opcode = Opcode(1347);
pub const V_SWMMAC_F32_16X16X128_BF8_BF8: Opcode = Opcode(1348);
pub const V_SWMMAC_F32_16X16X128_BF8_FP8: Opcode = Opcode(1349);
pub const V_SWMMAC_F32_16X16X128_FP8_BF8: Opcode = Opcode(1350);
pub const V_SWMMAC_F32_16X16X128_FP8_FP8: Opcode = Opcode(1351);
pub const V_SWMMAC_F32_16X16X32_BF16: Opcode = Opcode(1352);
pub const V_SWMMAC_F32_16X16X32_BF8_BF8: Opcode = Opcode(1353);
pub const V_SWMMAC_F32_16X16X32_BF8_FP8: Opcode = Opcode(1354);
pub const V_SWMMAC_F32_16X16X32_F16: Opcode = Opcode(1355);
pub const V_SWMMAC_F32_16X16X32_FP8_BF8: Opcode = Opcode(1356);
pub const V_SWMMAC_F32_16X16X32_FP8_FP8: Opcode = Opcode(1357);
pub const V_SWMMAC_F32_16X16X64_BF16: Opcode = Opcode(1358);
pub const V_SWMMAC_F32_16X16X64_F16: Opcode = Opcode(1359);
pub const V_SWMMAC_I32_16X16X128_IU8: Opcode = Opcode(1360);
pub const V_SWMMAC_I32_16X16X32_IU4: Opcode = Opcode(1361);
pub const V_SWMMAC_I32_16X16X32_IU8: Opcode = Opcode(1362);
pub const V_SWMMAC_I32_16X16X64_IU4: Opcode = Opcode(1363);
pub const V_TANH_BF16: Opcode = Opcode(1364);
pub const V_TANH_F16: Opcode = Opcode(1365);
pub const V_TANH_F32: Opcode = Opcode(1366);
pub const V_TRIG_PREOP_F64: Opcode = Opcode(1367);
pub const V_TRUNC_F16: Opcode = Opcode(1368);
pub const V_TRUNC_F32: Opcode = Opcode(1369);
pub const V_TRUNC_F64: Opcode = Opcode(1370);
pub const V_WMMA_BF16_16X16X16_BF16: Opcode = Opcode(1371);
pub const V_WMMA_BF16_16X16X32_BF16: Opcode = Opcode(1372);
pub const V_WMMA_BF16F32_16X16X32_BF16: Opcode = Opcode(1373);
pub const V_WMMA_F16_16X16X128_BF8_BF8: Opcode = Opcode(1374);
pub const V_WMMA_F16_16X16X128_BF8_FP8: Opcode = Opcode(1375);
pub const V_WMMA_F16_16X16X128_FP8_BF8: Opcode = Opcode(1376);
pub const V_WMMA_F16_16X16X128_FP8_FP8: Opcode = Opcode(1377);
pub const V_WMMA_F16_16X16X16_F16: Opcode = Opcode(1378);
pub const V_WMMA_F16_16X16X32_F16: Opcode = Opcode(1379);
pub const V_WMMA_F16_16X16X64_BF8_BF8: Opcode = Opcode(1380);
pub const V_WMMA_F16_16X16X64_BF8_FP8: Opcode = Opcode(1381);
pub const V_WMMA_F16_16X16X64_FP8_BF8: Opcode = Opcode(1382);
pub const V_WMMA_F16_16X16X64_FP8_FP8: Opcode = Opcode(1383);
pub const V_WMMA_F32_16X16X128_BF8_BF8: Opcode = Opcode(1384);
pub const V_WMMA_F32_16X16X128_BF8_FP8: Opcode = Opcode(1385);
pub const V_WMMA_F32_16X16X128_F8F6F4: Opcode = Opcode(1386);
pub const V_WMMA_F32_16X16X128_FP8_BF8: Opcode = Opcode(1387);
pub const V_WMMA_F32_16X16X128_FP8_FP8: Opcode = Opcode(1388);
pub const V_WMMA_F32_16X16X16_BF16: Opcode = Opcode(1389);
pub const V_WMMA_F32_16X16X16_BF8_BF8: Opcode = Opcode(1390);
pub const V_WMMA_F32_16X16X16_BF8_FP8: Opcode = Opcode(1391);
pub const V_WMMA_F32_16X16X16_F16: Opcode = Opcode(1392);
pub const V_WMMA_F32_16X16X16_FP8_BF8: Opcode = Opcode(1393);
pub const V_WMMA_F32_16X16X16_FP8_FP8: Opcode = Opcode(1394);
pub const V_WMMA_F32_16X16X32_BF16: Opcode = Opcode(1395);
pub const V_WMMA_F32_16X16X32_F16: Opcode = Opcode(1396);
pub const V_WMMA_F32_16X16X4_F32: Opcode = Opcode(1397);
pub const V_WMMA_F32_16X16X64_BF8_BF8: Opcode = Opcode(1398);
pub const V_WMMA_F32_16X16X64_BF8_FP8: Opcode = Opcode(1399);
pub const V_WMMA_F32_16X16X64_FP8_BF8: Opcode = Opcode(1400);
pub const V_WMMA_F32_16X16X64_FP8_FP8: Opcode = Opcode(1401);
pub const V_WMMA_F32_32X16X128_F4: Opcode = Opcode(1402);
pub const V_WMMA_I32_16X16X16_IU4: Opcode = Opcode(1403);
pub const V_WMMA_I32_16X16X16_IU8: Opcode = Opcode(1404);
pub const V_WMMA_I32_16X16X32_IU4: Opcode = Opcode(1405);
pub const V_WMMA_I32_16X16X64_IU8: Opcode = Opcode(1406);
pub const V_WMMA_LD_SCALE16_PAIRED_B64: Opcode = Opcode(1407);
pub const V_WMMA_LD_SCALE_PAIRED_B32: Opcode = Opcode(1408);
pub const V_WMMA_SCALE16_F32_16X16X128_F8F6F4: Opcode = Opcode(1409);
pub const V_WMMA_SCALE16_F32_32X16X128_F4: Opcode = Opcode(1410);
pub const V_WMMA_SCALE_F32_16X16X128_F8F6F4: Opcode = Opcode(1411);
pub const V_WMMA_SCALE_F32_32X16X128_F4: Opcode = Opcode(1412);
pub const V_WRITELANE_B32: Opcode = Opcode(1413);
pub const V_XAD_U32: Opcode = Opcode(1414);
pub const V_XNOR_B32: Opcode = Opcode(1415);
pub const V_XOR3_B32: Opcode = Opcode(1416);
pub const V_XOR_B16: Opcode = Opcode(1417);
pub const V_XOR_B32: Opcode = Opcode(1418);
pub(super) const NAMES: &[&str] = &[
    "unknown",
    "end",
    "successors",
    "fence",
    "entry",
    "buffer_atomic_add_f32",
    "buffer_atomic_add_f64",
    "buffer_atomic_add_u32",
    "buffer_atomic_add_u64",
    "buffer_atomic_and_b32",
    "buffer_atomic_and_b64",
    "buffer_atomic_cmpswap_b32",
    "buffer_atomic_cmpswap_b64",
    "buffer_atomic_cond_sub_u32",
    "buffer_atomic_dec_u32",
    "buffer_atomic_dec_u64",
    "buffer_atomic_inc_u32",
    "buffer_atomic_inc_u64",
    "buffer_atomic_max_i32",
    "buffer_atomic_max_i64",
    "buffer_atomic_max_num_f32",
    "buffer_atomic_max_num_f64",
    "buffer_atomic_max_u32",
    "buffer_atomic_max_u64",
    "buffer_atomic_min_i32",
    "buffer_atomic_min_i64",
    "buffer_atomic_min_num_f32",
    "buffer_atomic_min_num_f64",
    "buffer_atomic_min_u32",
    "buffer_atomic_min_u64",
    "buffer_atomic_or_b32",
    "buffer_atomic_or_b64",
    "buffer_atomic_pk_add_bf16",
    "buffer_atomic_pk_add_f16",
    "buffer_atomic_sub_clamp_u32",
    "buffer_atomic_sub_u32",
    "buffer_atomic_sub_u64",
    "buffer_atomic_swap_b32",
    "buffer_atomic_swap_b64",
    "buffer_atomic_xor_b32",
    "buffer_atomic_xor_b64",
    "buffer_load_b128",
    "buffer_load_b32",
    "buffer_load_b64",
    "buffer_load_b96",
    "buffer_load_d16_b16",
    "buffer_load_d16_format_x",
    "buffer_load_d16_format_xy",
    "buffer_load_d16_format_xyz",
    "buffer_load_d16_format_xyzw",
    "buffer_load_d16_hi_b16",
    "buffer_load_d16_hi_format_x",
    "buffer_load_d16_hi_i8",
    "buffer_load_d16_hi_u8",
    "buffer_load_d16_i8",
    "buffer_load_d16_u8",
    "buffer_load_format_x",
    "buffer_load_format_xy",
    "buffer_load_format_xyz",
    "buffer_load_format_xyzw",
    "buffer_load_i16",
    "buffer_load_i8",
    "buffer_load_u16",
    "buffer_load_u8",
    "buffer_store_b128",
    "buffer_store_b16",
    "buffer_store_b32",
    "buffer_store_b64",
    "buffer_store_b8",
    "buffer_store_b96",
    "buffer_store_d16_format_x",
    "buffer_store_d16_format_xy",
    "buffer_store_d16_format_xyz",
    "buffer_store_d16_format_xyzw",
    "buffer_store_d16_hi_b16",
    "buffer_store_d16_hi_b8",
    "buffer_store_d16_hi_format_x",
    "buffer_store_format_x",
    "buffer_store_format_xy",
    "buffer_store_format_xyz",
    "buffer_store_format_xyzw",
    "cluster_load_async_to_lds_b128",
    "cluster_load_async_to_lds_b32",
    "cluster_load_async_to_lds_b64",
    "cluster_load_async_to_lds_b8",
    "cluster_load_b128",
    "cluster_load_b32",
    "cluster_load_b64",
    "ds_add_f32",
    "ds_add_f64",
    "ds_add_rtn_f32",
    "ds_add_rtn_f64",
    "ds_add_rtn_u32",
    "ds_add_rtn_u64",
    "ds_add_u32",
    "ds_add_u64",
    "ds_and_b32",
    "ds_and_b64",
    "ds_and_rtn_b32",
    "ds_and_rtn_b64",
    "ds_append",
    "ds_atomic_async_barrier_arrive_b64",
    "ds_atomic_barrier_arrive_rtn_b64",
    "ds_bpermute_b32",
    "ds_bpermute_fi_b32",
    "ds_bvh_stack_push4_pop1_rtn_b32",
    "ds_bvh_stack_push8_pop1_rtn_b32",
    "ds_bvh_stack_push8_pop2_rtn_b64",
    "ds_cmpstore_b32",
    "ds_cmpstore_b64",
    "ds_cmpstore_rtn_b32",
    "ds_cmpstore_rtn_b64",
    "ds_cond_sub_rtn_u32",
    "ds_cond_sub_u32",
    "ds_condxchg32_rtn_b64",
    "ds_consume",
    "ds_dec_rtn_u32",
    "ds_dec_rtn_u64",
    "ds_dec_u32",
    "ds_dec_u64",
    "ds_direct_load",
    "ds_inc_rtn_u32",
    "ds_inc_rtn_u64",
    "ds_inc_u32",
    "ds_inc_u64",
    "ds_load_2addr_b32",
    "ds_load_2addr_b64",
    "ds_load_2addr_stride64_b32",
    "ds_load_2addr_stride64_b64",
    "ds_load_addtid_b32",
    "ds_load_b128",
    "ds_load_b32",
    "ds_load_b64",
    "ds_load_b96",
    "ds_load_i16",
    "ds_load_i8",
    "ds_load_i8_d16",
    "ds_load_i8_d16_hi",
    "ds_load_tr16_b128",
    "ds_load_tr4_b64",
    "ds_load_tr6_b96",
    "ds_load_tr8_b64",
    "ds_load_u16",
    "ds_load_u16_d16",
    "ds_load_u16_d16_hi",
    "ds_load_u8",
    "ds_load_u8_d16",
    "ds_load_u8_d16_hi",
    "ds_max_i32",
    "ds_max_i64",
    "ds_max_num_f32",
    "ds_max_num_f64",
    "ds_max_num_rtn_f32",
    "ds_max_num_rtn_f64",
    "ds_max_rtn_i32",
    "ds_max_rtn_i64",
    "ds_max_rtn_u32",
    "ds_max_rtn_u64",
    "ds_max_u32",
    "ds_max_u64",
    "ds_min_i32",
    "ds_min_i64",
    "ds_min_num_f32",
    "ds_min_num_f64",
    "ds_min_num_rtn_f32",
    "ds_min_num_rtn_f64",
    "ds_min_rtn_i32",
    "ds_min_rtn_i64",
    "ds_min_rtn_u32",
    "ds_min_rtn_u64",
    "ds_min_u32",
    "ds_min_u64",
    "ds_mskor_b32",
    "ds_mskor_b64",
    "ds_mskor_rtn_b32",
    "ds_mskor_rtn_b64",
    "ds_nop",
    "ds_or_b32",
    "ds_or_b64",
    "ds_or_rtn_b32",
    "ds_or_rtn_b64",
    "ds_param_load",
    "ds_permute_b32",
    "ds_pk_add_bf16",
    "ds_pk_add_f16",
    "ds_pk_add_rtn_bf16",
    "ds_pk_add_rtn_f16",
    "ds_rsub_rtn_u32",
    "ds_rsub_rtn_u64",
    "ds_rsub_u32",
    "ds_rsub_u64",
    "ds_store_2addr_b32",
    "ds_store_2addr_b64",
    "ds_store_2addr_stride64_b32",
    "ds_store_2addr_stride64_b64",
    "ds_store_addtid_b32",
    "ds_store_b128",
    "ds_store_b16",
    "ds_store_b16_d16_hi",
    "ds_store_b32",
    "ds_store_b64",
    "ds_store_b8",
    "ds_store_b8_d16_hi",
    "ds_store_b96",
    "ds_storexchg_2addr_rtn_b32",
    "ds_storexchg_2addr_rtn_b64",
    "ds_storexchg_2addr_stride64_rtn_b32",
    "ds_storexchg_2addr_stride64_rtn_b64",
    "ds_storexchg_rtn_b32",
    "ds_storexchg_rtn_b64",
    "ds_sub_clamp_rtn_u32",
    "ds_sub_clamp_u32",
    "ds_sub_rtn_u32",
    "ds_sub_rtn_u64",
    "ds_sub_u32",
    "ds_sub_u64",
    "ds_swizzle_b32",
    "ds_xor_b32",
    "ds_xor_b64",
    "ds_xor_rtn_b32",
    "ds_xor_rtn_b64",
    "export",
    "flat_atomic_add_f32",
    "flat_atomic_add_f64",
    "flat_atomic_add_u32",
    "flat_atomic_add_u64",
    "flat_atomic_and_b32",
    "flat_atomic_and_b64",
    "flat_atomic_cmpswap_b32",
    "flat_atomic_cmpswap_b64",
    "flat_atomic_cond_sub_u32",
    "flat_atomic_dec_u32",
    "flat_atomic_dec_u64",
    "flat_atomic_inc_u32",
    "flat_atomic_inc_u64",
    "flat_atomic_max_i32",
    "flat_atomic_max_i64",
    "flat_atomic_max_num_f32",
    "flat_atomic_max_num_f64",
    "flat_atomic_max_u32",
    "flat_atomic_max_u64",
    "flat_atomic_min_i32",
    "flat_atomic_min_i64",
    "flat_atomic_min_num_f32",
    "flat_atomic_min_num_f64",
    "flat_atomic_min_u32",
    "flat_atomic_min_u64",
    "flat_atomic_or_b32",
    "flat_atomic_or_b64",
    "flat_atomic_pk_add_bf16",
    "flat_atomic_pk_add_f16",
    "flat_atomic_sub_clamp_u32",
    "flat_atomic_sub_u32",
    "flat_atomic_sub_u64",
    "flat_atomic_swap_b32",
    "flat_atomic_swap_b64",
    "flat_atomic_xor_b32",
    "flat_atomic_xor_b64",
    "flat_load_b128",
    "flat_load_b32",
    "flat_load_b64",
    "flat_load_b96",
    "flat_load_d16_b16",
    "flat_load_d16_hi_b16",
    "flat_load_d16_hi_i8",
    "flat_load_d16_hi_u8",
    "flat_load_d16_i8",
    "flat_load_d16_u8",
    "flat_load_i16",
    "flat_load_i8",
    "flat_load_monitor_b128",
    "flat_load_monitor_b32",
    "flat_load_monitor_b64",
    "flat_load_u16",
    "flat_load_u8",
    "flat_prefetch_b8",
    "flat_store_b128",
    "flat_store_b16",
    "flat_store_b32",
    "flat_store_b64",
    "flat_store_b8",
    "flat_store_b96",
    "flat_store_d16_hi_b16",
    "flat_store_d16_hi_b8",
    "global_atomic_add_f32",
    "global_atomic_add_f64",
    "global_atomic_add_u32",
    "global_atomic_add_u64",
    "global_atomic_and_b32",
    "global_atomic_and_b64",
    "global_atomic_cmpswap_b32",
    "global_atomic_cmpswap_b64",
    "global_atomic_cond_sub_u32",
    "global_atomic_dec_u32",
    "global_atomic_dec_u64",
    "global_atomic_inc_u32",
    "global_atomic_inc_u64",
    "global_atomic_max_i32",
    "global_atomic_max_i64",
    "global_atomic_max_num_f32",
    "global_atomic_max_num_f64",
    "global_atomic_max_u32",
    "global_atomic_max_u64",
    "global_atomic_min_i32",
    "global_atomic_min_i64",
    "global_atomic_min_num_f32",
    "global_atomic_min_num_f64",
    "global_atomic_min_u32",
    "global_atomic_min_u64",
    "global_atomic_or_b32",
    "global_atomic_or_b64",
    "global_atomic_ordered_add_b64",
    "global_atomic_pk_add_bf16",
    "global_atomic_pk_add_f16",
    "global_atomic_sub_clamp_u32",
    "global_atomic_sub_u32",
    "global_atomic_sub_u64",
    "global_atomic_swap_b32",
    "global_atomic_swap_b64",
    "global_atomic_xor_b32",
    "global_atomic_xor_b64",
    "global_inv",
    "global_load_addtid_b32",
    "global_load_async_to_lds_b128",
    "global_load_async_to_lds_b32",
    "global_load_async_to_lds_b64",
    "global_load_async_to_lds_b8",
    "global_load_b128",
    "global_load_b32",
    "global_load_b64",
    "global_load_b96",
    "global_load_block",
    "global_load_d16_b16",
    "global_load_d16_hi_b16",
    "global_load_d16_hi_i8",
    "global_load_d16_hi_u8",
    "global_load_d16_i8",
    "global_load_d16_u8",
    "global_load_i16",
    "global_load_i8",
    "global_load_monitor_b128",
    "global_load_monitor_b32",
    "global_load_monitor_b64",
    "global_load_tr16_b128",
    "global_load_tr4_b64",
    "global_load_tr6_b96",
    "global_load_tr8_b64",
    "global_load_tr_b128",
    "global_load_tr_b64",
    "global_load_u16",
    "global_load_u8",
    "global_prefetch_b8",
    "global_store_addtid_b32",
    "global_store_async_from_lds_b128",
    "global_store_async_from_lds_b32",
    "global_store_async_from_lds_b64",
    "global_store_async_from_lds_b8",
    "global_store_b128",
    "global_store_b16",
    "global_store_b32",
    "global_store_b64",
    "global_store_b8",
    "global_store_b96",
    "global_store_block",
    "global_store_d16_hi_b16",
    "global_store_d16_hi_b8",
    "global_wb",
    "global_wbinv",
    "s_abs_i32",
    "s_absdiff_i32",
    "s_add_co_ci_u32",
    "s_add_co_i32",
    "s_add_co_u32",
    "s_add_f16",
    "s_add_f32",
    "s_add_nc_u64",
    "s_add_pc_i64",
    "s_addk_co_i32",
    "s_alloc_vgpr",
    "s_and_b32",
    "s_and_b64",
    "s_and_not0_saveexec_b32",
    "s_and_not0_saveexec_b64",
    "s_and_not0_wrexec_b32",
    "s_and_not0_wrexec_b64",
    "s_and_not1_b32",
    "s_and_not1_b64",
    "s_and_not1_saveexec_b32",
    "s_and_not1_saveexec_b64",
    "s_and_not1_wrexec_b32",
    "s_and_not1_wrexec_b64",
    "s_and_saveexec_b32",
    "s_and_saveexec_b64",
    "s_ashr_i32",
    "s_ashr_i64",
    "s_atc_probe",
    "s_atc_probe_buffer",
    "s_barrier_init",
    "s_barrier_join",
    "s_barrier_leave",
    "s_barrier_signal",
    "s_barrier_signal_isfirst",
    "s_barrier_wait",
    "s_bcnt0_i32_b32",
    "s_bcnt0_i32_b64",
    "s_bcnt1_i32_b32",
    "s_bcnt1_i32_b64",
    "s_bfe_i32",
    "s_bfe_i64",
    "s_bfe_u32",
    "s_bfe_u64",
    "s_bfm_b32",
    "s_bfm_b64",
    "s_bitcmp0_b32",
    "s_bitcmp0_b64",
    "s_bitcmp1_b32",
    "s_bitcmp1_b64",
    "s_bitreplicate_b64_b32",
    "s_bitset0_b32",
    "s_bitset0_b64",
    "s_bitset1_b32",
    "s_bitset1_b64",
    "s_branch",
    "s_branch_pad_s_nop",
    "s_brev_b32",
    "s_brev_b64",
    "s_buffer_load_b128",
    "s_buffer_load_b256",
    "s_buffer_load_b32",
    "s_buffer_load_b512",
    "s_buffer_load_b64",
    "s_buffer_load_b96",
    "s_buffer_load_i16",
    "s_buffer_load_i8",
    "s_buffer_load_u16",
    "s_buffer_load_u8",
    "s_buffer_prefetch_data",
    "s_call_b64",
    "s_call_i64",
    "s_cbranch_execnz",
    "s_cbranch_execnz_pad_s_nop",
    "s_cbranch_execz",
    "s_cbranch_execz_pad_s_nop",
    "s_cbranch_scc0",
    "s_cbranch_scc0_pad_s_nop",
    "s_cbranch_scc1",
    "s_cbranch_scc1_pad_s_nop",
    "s_cbranch_vccnz",
    "s_cbranch_vccnz_pad_s_nop",
    "s_cbranch_vccz",
    "s_cbranch_vccz_pad_s_nop",
    "s_ceil_f16",
    "s_ceil_f32",
    "s_clause",
    "s_cls_i32",
    "s_cls_i32_i64",
    "s_clz_i32_u32",
    "s_clz_i32_u64",
    "s_cmov_b32",
    "s_cmov_b64",
    "s_cmovk_i32",
    "s_cmp_eq_f16",
    "s_cmp_eq_f32",
    "s_cmp_eq_i32",
    "s_cmp_eq_u32",
    "s_cmp_eq_u64",
    "s_cmp_ge_f16",
    "s_cmp_ge_f32",
    "s_cmp_ge_i32",
    "s_cmp_ge_u32",
    "s_cmp_gt_f16",
    "s_cmp_gt_f32",
    "s_cmp_gt_i32",
    "s_cmp_gt_u32",
    "s_cmp_le_f16",
    "s_cmp_le_f32",
    "s_cmp_le_i32",
    "s_cmp_le_u32",
    "s_cmp_lg_f16",
    "s_cmp_lg_f32",
    "s_cmp_lg_i32",
    "s_cmp_lg_u32",
    "s_cmp_lg_u64",
    "s_cmp_lt_f16",
    "s_cmp_lt_f32",
    "s_cmp_lt_i32",
    "s_cmp_lt_u32",
    "s_cmp_neq_f16",
    "s_cmp_neq_f32",
    "s_cmp_nge_f16",
    "s_cmp_nge_f32",
    "s_cmp_ngt_f16",
    "s_cmp_ngt_f32",
    "s_cmp_nle_f16",
    "s_cmp_nle_f32",
    "s_cmp_nlg_f16",
    "s_cmp_nlg_f32",
    "s_cmp_nlt_f16",
    "s_cmp_nlt_f32",
    "s_cmp_o_f16",
    "s_cmp_o_f32",
    "s_cmp_u_f16",
    "s_cmp_u_f32",
    "s_code_end",
    "s_cselect_b32",
    "s_cselect_b64",
    "s_ctz_i32_b32",
    "s_ctz_i32_b64",
    "s_cvt_f16_f32",
    "s_cvt_f32_f16",
    "s_cvt_f32_i32",
    "s_cvt_f32_u32",
    "s_cvt_hi_f32_f16",
    "s_cvt_i32_f32",
    "s_cvt_pk_rtz_f16_f32",
    "s_cvt_u32_f32",
    "s_dcache_inv",
    "s_decperflevel",
    "s_delay_alu",
    "s_denorm_mode",
    "s_endpgm",
    "s_endpgm_saved",
    "s_floor_f16",
    "s_floor_f32",
    "s_fmaak_f32",
    "s_fmac_f16",
    "s_fmac_f32",
    "s_fmamk_f32",
    "s_get_barrier_state",
    "s_get_pc_i64",
    "s_get_shader_cycles_u64",
    "s_getpc_b64",
    "s_getreg_b32",
    "s_icache_inv",
    "s_incperflevel",
    "s_load_b128",
    "s_load_b256",
    "s_load_b32",
    "s_load_b512",
    "s_load_b64",
    "s_load_b96",
    "s_load_i16",
    "s_load_i8",
    "s_load_u16",
    "s_load_u8",
    "s_lshl1_add_u32",
    "s_lshl2_add_u32",
    "s_lshl3_add_u32",
    "s_lshl4_add_u32",
    "s_lshl_b32",
    "s_lshl_b64",
    "s_lshr_b32",
    "s_lshr_b64",
    "s_max_i32",
    "s_max_num_f16",
    "s_max_num_f32",
    "s_max_u32",
    "s_maximum_f16",
    "s_maximum_f32",
    "s_min_i32",
    "s_min_num_f16",
    "s_min_num_f32",
    "s_min_u32",
    "s_minimum_f16",
    "s_minimum_f32",
    "s_monitor_sleep",
    "s_mov_b32",
    "s_mov_b64",
    "s_movk_i32",
    "s_movreld_b32",
    "s_movreld_b64",
    "s_movrels_b32",
    "s_movrels_b64",
    "s_movrelsd_2_b32",
    "s_mul_f16",
    "s_mul_f32",
    "s_mul_hi_i32",
    "s_mul_hi_u32",
    "s_mul_i32",
    "s_mul_u64",
    "s_mulk_i32",
    "s_nand_b32",
    "s_nand_b64",
    "s_nand_saveexec_b32",
    "s_nand_saveexec_b64",
    "s_nop",
    "s_nor_b32",
    "s_nor_b64",
    "s_nor_saveexec_b32",
    "s_nor_saveexec_b64",
    "s_not_b32",
    "s_not_b64",
    "s_or_b32",
    "s_or_b64",
    "s_or_not0_saveexec_b32",
    "s_or_not0_saveexec_b64",
    "s_or_not1_b32",
    "s_or_not1_b64",
    "s_or_not1_saveexec_b32",
    "s_or_not1_saveexec_b64",
    "s_or_saveexec_b32",
    "s_or_saveexec_b64",
    "s_pack_hh_b32_b16",
    "s_pack_hl_b32_b16",
    "s_pack_lh_b32_b16",
    "s_pack_ll_b32_b16",
    "s_prefetch_data",
    "s_prefetch_data_pc_rel",
    "s_prefetch_inst",
    "s_prefetch_inst_pc_rel",
    "s_quadmask_b32",
    "s_quadmask_b64",
    "s_rfe_b64",
    "s_rfe_i64",
    "s_rndne_f16",
    "s_rndne_f32",
    "s_round_mode",
    "s_sendmsg",
    "s_sendmsg_rtn_b32",
    "s_sendmsg_rtn_b64",
    "s_sendmsghalt",
    "s_set_pc_i64",
    "s_set_vgpr_msb",
    "s_sethalt",
    "s_setkill",
    "s_setpc_b64",
    "s_setprio",
    "s_setprio_inc_wg",
    "s_setreg_b32",
    "s_setreg_imm32_b32",
    "s_sext_i32_i16",
    "s_sext_i32_i8",
    "s_sleep",
    "s_sleep_var",
    "s_sub_co_ci_u32",
    "s_sub_co_i32",
    "s_sub_co_u32",
    "s_sub_f16",
    "s_sub_f32",
    "s_sub_nc_u64",
    "s_swap_pc_i64",
    "s_swappc_b64",
    "s_trap",
    "s_trunc_f16",
    "s_trunc_f32",
    "s_ttracedata",
    "s_ttracedata_imm",
    "s_version",
    "s_wait_alu",
    "s_wait_asynccnt",
    "s_wait_bvhcnt",
    "s_wait_dscnt",
    "s_wait_event",
    "s_wait_expcnt",
    "s_wait_idle",
    "s_wait_kmcnt",
    "s_wait_loadcnt",
    "s_wait_loadcnt_dscnt",
    "s_wait_samplecnt",
    "s_wait_storecnt",
    "s_wait_storecnt_dscnt",
    "s_wait_tensorcnt",
    "s_wait_xcnt",
    "s_waitcnt",
    "s_wakeup",
    "s_wakeup_barrier",
    "s_wqm_b32",
    "s_wqm_b64",
    "s_xnor_b32",
    "s_xnor_b64",
    "s_xnor_saveexec_b32",
    "s_xnor_saveexec_b64",
    "s_xor_b32",
    "s_xor_b64",
    "s_xor_saveexec_b32",
    "s_xor_saveexec_b64",
    "scratch_load_b128",
    "scratch_load_b32",
    "scratch_load_b64",
    "scratch_load_b96",
    "scratch_load_block",
    "scratch_load_d16_b16",
    "scratch_load_d16_hi_b16",
    "scratch_load_d16_hi_i8",
    "scratch_load_d16_hi_u8",
    "scratch_load_d16_i8",
    "scratch_load_d16_u8",
    "scratch_load_i16",
    "scratch_load_i8",
    "scratch_load_u16",
    "scratch_load_u8",
    "scratch_store_b128",
    "scratch_store_b16",
    "scratch_store_b32",
    "scratch_store_b64",
    "scratch_store_b8",
    "scratch_store_b96",
    "scratch_store_block",
    "scratch_store_d16_hi_b16",
    "scratch_store_d16_hi_b8",
    "tensor_load_to_lds",
    "tensor_save",
    "tensor_stop",
    "tensor_store_from_lds",
    "v_add3_u32",
    "v_add_co_ci_u32",
    "v_add_co_u32",
    "v_add_f16",
    "v_add_f32",
    "v_add_f64",
    "v_add_lshl_u32",
    "v_add_max_i32",
    "v_add_max_u32",
    "v_add_min_i32",
    "v_add_min_u32",
    "v_add_nc_i16",
    "v_add_nc_i32",
    "v_add_nc_u16",
    "v_add_nc_u32",
    "v_add_nc_u64",
    "v_alignbit_b32",
    "v_alignbyte_b32",
    "v_and_b16",
    "v_and_b32",
    "v_and_or_b32",
    "v_ashr_pk_i8_i32",
    "v_ashr_pk_u8_i32",
    "v_ashrrev_i16",
    "v_ashrrev_i32",
    "v_ashrrev_i64",
    "v_bcnt_u32_b32",
    "v_bfe_i32",
    "v_bfe_u32",
    "v_bfi_b32",
    "v_bfm_b32",
    "v_bfrev_b32",
    "v_bitop3_b16",
    "v_bitop3_b32",
    "v_ceil_f16",
    "v_ceil_f32",
    "v_ceil_f64",
    "v_cls_i32",
    "v_clz_i32_u32",
    "v_cmp_class_f16",
    "v_cmp_class_f32",
    "v_cmp_class_f64",
    "v_cmp_eq_f16",
    "v_cmp_eq_f32",
    "v_cmp_eq_f64",
    "v_cmp_eq_i16",
    "v_cmp_eq_i32",
    "v_cmp_eq_i64",
    "v_cmp_eq_u16",
    "v_cmp_eq_u32",
    "v_cmp_eq_u64",
    "v_cmp_ge_f16",
    "v_cmp_ge_f32",
    "v_cmp_ge_f64",
    "v_cmp_ge_i16",
    "v_cmp_ge_i32",
    "v_cmp_ge_i64",
    "v_cmp_ge_u16",
    "v_cmp_ge_u32",
    "v_cmp_ge_u64",
    "v_cmp_gt_f16",
    "v_cmp_gt_f32",
    "v_cmp_gt_f64",
    "v_cmp_gt_i16",
    "v_cmp_gt_i32",
    "v_cmp_gt_i64",
    "v_cmp_gt_u16",
    "v_cmp_gt_u32",
    "v_cmp_gt_u64",
    "v_cmp_le_f16",
    "v_cmp_le_f32",
    "v_cmp_le_f64",
    "v_cmp_le_i16",
    "v_cmp_le_i32",
    "v_cmp_le_i64",
    "v_cmp_le_u16",
    "v_cmp_le_u32",
    "v_cmp_le_u64",
    "v_cmp_lg_f16",
    "v_cmp_lg_f32",
    "v_cmp_lg_f64",
    "v_cmp_lt_f16",
    "v_cmp_lt_f32",
    "v_cmp_lt_f64",
    "v_cmp_lt_i16",
    "v_cmp_lt_i32",
    "v_cmp_lt_i64",
    "v_cmp_lt_u16",
    "v_cmp_lt_u32",
    "v_cmp_lt_u64",
    "v_cmp_ne_i16",
    "v_cmp_ne_i32",
    "v_cmp_ne_i64",
    "v_cmp_ne_u16",
    "v_cmp_ne_u32",
    "v_cmp_ne_u64",
    "v_cmp_neq_f16",
    "v_cmp_neq_f32",
    "v_cmp_neq_f64",
    "v_cmp_nge_f16",
    "v_cmp_nge_f32",
    "v_cmp_nge_f64",
    "v_cmp_ngt_f16",
    "v_cmp_ngt_f32",
    "v_cmp_ngt_f64",
    "v_cmp_nle_f16",
    "v_cmp_nle_f32",
    "v_cmp_nle_f64",
    "v_cmp_nlg_f16",
    "v_cmp_nlg_f32",
    "v_cmp_nlg_f64",
    "v_cmp_nlt_f16",
    "v_cmp_nlt_f32",
    "v_cmp_nlt_f64",
    "v_cmp_o_f16",
    "v_cmp_o_f32",
    "v_cmp_o_f64",
    "v_cmp_u_f16",
    "v_cmp_u_f32",
    "v_cmp_u_f64",
    "v_cmpx_class_f16",
    "v_cmpx_class_f32",
    "v_cmpx_class_f64",
    "v_cmpx_eq_f16",
    "v_cmpx_eq_f32",
    "v_cmpx_eq_f64",
    "v_cmpx_eq_i16",
    "v_cmpx_eq_i32",
    "v_cmpx_eq_i64",
    "v_cmpx_eq_u16",
    "v_cmpx_eq_u32",
    "v_cmpx_eq_u64",
    "v_cmpx_ge_f16",
    "v_cmpx_ge_f32",
    "v_cmpx_ge_f64",
    "v_cmpx_ge_i16",
    "v_cmpx_ge_i32",
    "v_cmpx_ge_i64",
    "v_cmpx_ge_u16",
    "v_cmpx_ge_u32",
    "v_cmpx_ge_u64",
    "v_cmpx_gt_f16",
    "v_cmpx_gt_f32",
    "v_cmpx_gt_f64",
    "v_cmpx_gt_i16",
    "v_cmpx_gt_i32",
    "v_cmpx_gt_i64",
    "v_cmpx_gt_u16",
    "v_cmpx_gt_u32",
    "v_cmpx_gt_u64",
    "v_cmpx_le_f16",
    "v_cmpx_le_f32",
    "v_cmpx_le_f64",
    "v_cmpx_le_i16",
    "v_cmpx_le_i32",
    "v_cmpx_le_i64",
    "v_cmpx_le_u16",
    "v_cmpx_le_u32",
    "v_cmpx_le_u64",
    "v_cmpx_lg_f16",
    "v_cmpx_lg_f32",
    "v_cmpx_lg_f64",
    "v_cmpx_lt_f16",
    "v_cmpx_lt_f32",
    "v_cmpx_lt_f64",
    "v_cmpx_lt_i16",
    "v_cmpx_lt_i32",
    "v_cmpx_lt_i64",
    "v_cmpx_lt_u16",
    "v_cmpx_lt_u32",
    "v_cmpx_lt_u64",
    "v_cmpx_ne_i16",
    "v_cmpx_ne_i32",
    "v_cmpx_ne_i64",
    "v_cmpx_ne_u16",
    "v_cmpx_ne_u32",
    "v_cmpx_ne_u64",
    "v_cmpx_neq_f16",
    "v_cmpx_neq_f32",
    "v_cmpx_neq_f64",
    "v_cmpx_nge_f16",
    "v_cmpx_nge_f32",
    "v_cmpx_nge_f64",
    "v_cmpx_ngt_f16",
    "v_cmpx_ngt_f32",
    "v_cmpx_ngt_f64",
    "v_cmpx_nle_f16",
    "v_cmpx_nle_f32",
    "v_cmpx_nle_f64",
    "v_cmpx_nlg_f16",
    "v_cmpx_nlg_f32",
    "v_cmpx_nlg_f64",
    "v_cmpx_nlt_f16",
    "v_cmpx_nlt_f32",
    "v_cmpx_nlt_f64",
    "v_cmpx_o_f16",
    "v_cmpx_o_f32",
    "v_cmpx_o_f64",
    "v_cmpx_u_f16",
    "v_cmpx_u_f32",
    "v_cmpx_u_f64",
    "v_cndmask_b16",
    "v_cndmask_b32",
    "v_cos_bf16",
    "v_cos_f16",
    "v_cos_f32",
    "v_ctz_i32_b32",
    "v_cubeid_f32",
    "v_cubema_f32",
    "v_cubesc_f32",
    "v_cubetc_f32",
    "v_cvt_f16_bf8",
    "v_cvt_f16_f32",
    "v_cvt_f16_fp8",
    "v_cvt_f16_i16",
    "v_cvt_f16_u16",
    "v_cvt_f32_bf16",
    "v_cvt_f32_bf8",
    "v_cvt_f32_f16",
    "v_cvt_f32_f64",
    "v_cvt_f32_fp8",
    "v_cvt_f32_i32",
    "v_cvt_f32_u32",
    "v_cvt_f32_ubyte0",
    "v_cvt_f32_ubyte1",
    "v_cvt_f32_ubyte2",
    "v_cvt_f32_ubyte3",
    "v_cvt_f64_f32",
    "v_cvt_f64_i32",
    "v_cvt_f64_u32",
    "v_cvt_floor_i32_f32",
    "v_cvt_i16_f16",
    "v_cvt_i32_f32",
    "v_cvt_i32_f64",
    "v_cvt_i32_i16",
    "v_cvt_nearest_i32_f32",
    "v_cvt_norm_i16_f16",
    "v_cvt_norm_u16_f16",
    "v_cvt_off_f32_i4",
    "v_cvt_pk_bf16_f32",
    "v_cvt_pk_bf8_f16",
    "v_cvt_pk_bf8_f32",
    "v_cvt_pk_f16_bf8",
    "v_cvt_pk_f16_f32",
    "v_cvt_pk_f16_fp8",
    "v_cvt_pk_f32_bf8",
    "v_cvt_pk_f32_fp8",
    "v_cvt_pk_fp8_f16",
    "v_cvt_pk_fp8_f32",
    "v_cvt_pk_i16_f32",
    "v_cvt_pk_i16_i32",
    "v_cvt_pk_norm_i16_f16",
    "v_cvt_pk_norm_i16_f32",
    "v_cvt_pk_norm_u16_f16",
    "v_cvt_pk_norm_u16_f32",
    "v_cvt_pk_rtz_f16_f32",
    "v_cvt_pk_u16_f32",
    "v_cvt_pk_u16_u32",
    "v_cvt_pk_u8_f32",
    "v_cvt_scale_pk16_bf16_bf6",
    "v_cvt_scale_pk16_bf16_fp6",
    "v_cvt_scale_pk16_f16_bf6",
    "v_cvt_scale_pk16_f16_fp6",
    "v_cvt_scale_pk16_f32_bf6",
    "v_cvt_scale_pk16_f32_fp6",
    "v_cvt_scale_pk8_bf16_bf8",
    "v_cvt_scale_pk8_bf16_fp4",
    "v_cvt_scale_pk8_bf16_fp8",
    "v_cvt_scale_pk8_f16_bf8",
    "v_cvt_scale_pk8_f16_fp4",
    "v_cvt_scale_pk8_f16_fp8",
    "v_cvt_scale_pk8_f32_bf8",
    "v_cvt_scale_pk8_f32_fp4",
    "v_cvt_scale_pk8_f32_fp8",
    "v_cvt_scalef32_pk16_bf6_bf16",
    "v_cvt_scalef32_pk16_bf6_f16",
    "v_cvt_scalef32_pk16_bf6_f32",
    "v_cvt_scalef32_pk16_fp6_bf16",
    "v_cvt_scalef32_pk16_fp6_f16",
    "v_cvt_scalef32_pk16_fp6_f32",
    "v_cvt_scalef32_pk8_bf8_bf16",
    "v_cvt_scalef32_pk8_bf8_f16",
    "v_cvt_scalef32_pk8_bf8_f32",
    "v_cvt_scalef32_pk8_fp4_bf16",
    "v_cvt_scalef32_pk8_fp4_f16",
    "v_cvt_scalef32_pk8_fp4_f32",
    "v_cvt_scalef32_pk8_fp8_bf16",
    "v_cvt_scalef32_pk8_fp8_f16",
    "v_cvt_scalef32_pk8_fp8_f32",
    "v_cvt_scalef32_sr_pk16_bf6_bf16",
    "v_cvt_scalef32_sr_pk16_bf6_f16",
    "v_cvt_scalef32_sr_pk16_bf6_f32",
    "v_cvt_scalef32_sr_pk16_fp6_bf16",
    "v_cvt_scalef32_sr_pk16_fp6_f16",
    "v_cvt_scalef32_sr_pk16_fp6_f32",
    "v_cvt_scalef32_sr_pk8_bf8_bf16",
    "v_cvt_scalef32_sr_pk8_bf8_f16",
    "v_cvt_scalef32_sr_pk8_bf8_f32",
    "v_cvt_scalef32_sr_pk8_fp4_bf16",
    "v_cvt_scalef32_sr_pk8_fp4_f16",
    "v_cvt_scalef32_sr_pk8_fp4_f32",
    "v_cvt_scalef32_sr_pk8_fp8_bf16",
    "v_cvt_scalef32_sr_pk8_fp8_f16",
    "v_cvt_scalef32_sr_pk8_fp8_f32",
    "v_cvt_sr_bf8_f16",
    "v_cvt_sr_bf8_f32",
    "v_cvt_sr_fp8_f16",
    "v_cvt_sr_fp8_f32",
    "v_cvt_sr_pk_bf16_f32",
    "v_cvt_sr_pk_f16_f32",
    "v_cvt_u16_f16",
    "v_cvt_u32_f32",
    "v_cvt_u32_f64",
    "v_cvt_u32_u16",
    "v_div_fixup_f16",
    "v_div_fixup_f32",
    "v_div_fixup_f64",
    "v_div_fmas_f32",
    "v_div_fmas_f64",
    "v_div_scale_f32",
    "v_div_scale_f64",
    "v_dot2_bf16_bf16",
    "v_dot2_f16_f16",
    "v_dot2_f32_bf16",
    "v_dot2_f32_f16",
    "v_dot4_f32_bf8_bf8",
    "v_dot4_f32_bf8_fp8",
    "v_dot4_f32_fp8_bf8",
    "v_dot4_f32_fp8_fp8",
    "v_dot4_i32_iu8",
    "v_dot4_u32_u8",
    "v_dot8_i32_iu4",
    "v_dot8_u32_u4",
    "v_dual_add_f32",
    "v_dual_add_f64",
    "v_dual_add_nc_u32",
    "v_dual_and_b32",
    "v_dual_ashrrev_i32",
    "v_dual_bitop2_b32",
    "v_dual_cndmask_b32",
    "v_dual_dot2acc_f32_bf16",
    "v_dual_dot2acc_f32_f16",
    "v_dual_fma_f32",
    "v_dual_fma_f64",
    "v_dual_fmaak_f32",
    "v_dual_fmac_f32",
    "v_dual_fmamk_f32",
    "v_dual_lshlrev_b32",
    "v_dual_lshrrev_b32",
    "v_dual_max_i32",
    "v_dual_max_num_f32",
    "v_dual_max_num_f64",
    "v_dual_min_i32",
    "v_dual_min_num_f32",
    "v_dual_min_num_f64",
    "v_dual_mov_b32",
    "v_dual_mul_dx9_zero_f32",
    "v_dual_mul_f32",
    "v_dual_mul_f64",
    "v_dual_sub_f32",
    "v_dual_sub_nc_u32",
    "v_dual_subrev_f32",
    "v_exp_bf16",
    "v_exp_f16",
    "v_exp_f32",
    "v_floor_f16",
    "v_floor_f32",
    "v_floor_f64",
    "v_fma_dx9_zero_f32",
    "v_fma_f16",
    "v_fma_f32",
    "v_fma_f64",
    "v_fma_mix_f32",
    "v_fma_mix_f32_bf16",
    "v_fma_mixhi_bf16",
    "v_fma_mixhi_f16",
    "v_fma_mixlo_bf16",
    "v_fma_mixlo_f16",
    "v_fmaak_f16",
    "v_fmaak_f32",
    "v_fmaak_f64",
    "v_fmac_f16",
    "v_fmac_f32",
    "v_fmac_f64",
    "v_fmamk_f16",
    "v_fmamk_f32",
    "v_fmamk_f64",
    "v_fract_f16",
    "v_fract_f32",
    "v_fract_f64",
    "v_frexp_exp_i16_f16",
    "v_frexp_exp_i32_f32",
    "v_frexp_exp_i32_f64",
    "v_frexp_mant_f16",
    "v_frexp_mant_f32",
    "v_frexp_mant_f64",
    "v_interp_p10_f16_f32",
    "v_interp_p10_f32",
    "v_interp_p10_rtz_f16_f32",
    "v_interp_p2_f16_f32",
    "v_interp_p2_f32",
    "v_interp_p2_rtz_f16_f32",
    "v_ldexp_f16",
    "v_ldexp_f32",
    "v_ldexp_f64",
    "v_lerp_u8",
    "v_log_bf16",
    "v_log_f16",
    "v_log_f32",
    "v_lshl_add_u32",
    "v_lshl_add_u64",
    "v_lshl_or_b32",
    "v_lshlrev_b16",
    "v_lshlrev_b32",
    "v_lshlrev_b64",
    "v_lshrrev_b16",
    "v_lshrrev_b32",
    "v_lshrrev_b64",
    "v_mad_co_i64_i32",
    "v_mad_co_u64_u32",
    "v_mad_i16",
    "v_mad_i32_i16",
    "v_mad_i32_i24",
    "v_mad_nc_i64_i32",
    "v_mad_nc_u64_u32",
    "v_mad_u16",
    "v_mad_u32",
    "v_mad_u32_u16",
    "v_mad_u32_u24",
    "v_max3_i16",
    "v_max3_i32",
    "v_max3_num_f16",
    "v_max3_num_f32",
    "v_max3_u16",
    "v_max3_u32",
    "v_max_i16",
    "v_max_i32",
    "v_max_i64",
    "v_max_num_f16",
    "v_max_num_f32",
    "v_max_num_f64",
    "v_max_u16",
    "v_max_u32",
    "v_max_u64",
    "v_maximum3_f16",
    "v_maximum3_f32",
    "v_maximum_f16",
    "v_maximum_f32",
    "v_maximum_f64",
    "v_maximumminimum_f16",
    "v_maximumminimum_f32",
    "v_maxmin_i32",
    "v_maxmin_num_f16",
    "v_maxmin_num_f32",
    "v_maxmin_u32",
    "v_mbcnt_hi_u32_b32",
    "v_mbcnt_lo_u32_b32",
    "v_med3_i16",
    "v_med3_i32",
    "v_med3_num_f16",
    "v_med3_num_f32",
    "v_med3_u16",
    "v_med3_u32",
    "v_min3_i16",
    "v_min3_i32",
    "v_min3_num_f16",
    "v_min3_num_f32",
    "v_min3_u16",
    "v_min3_u32",
    "v_min_i16",
    "v_min_i32",
    "v_min_i64",
    "v_min_num_f16",
    "v_min_num_f32",
    "v_min_num_f64",
    "v_min_u16",
    "v_min_u32",
    "v_min_u64",
    "v_minimum3_f16",
    "v_minimum3_f32",
    "v_minimum_f16",
    "v_minimum_f32",
    "v_minimum_f64",
    "v_minimummaximum_f16",
    "v_minimummaximum_f32",
    "v_minmax_i32",
    "v_minmax_num_f16",
    "v_minmax_num_f32",
    "v_minmax_u32",
    "v_mov_b16",
    "v_mov_b32",
    "v_mov_b64",
    "v_movreld_b32",
    "v_movrels_b32",
    "v_movrelsd_2_b32",
    "v_movrelsd_b32",
    "v_mqsad_pk_u16_u8",
    "v_mqsad_u32_u8",
    "v_msad_u8",
    "v_mul_dx9_zero_f32",
    "v_mul_f16",
    "v_mul_f32",
    "v_mul_f64",
    "v_mul_hi_i32",
    "v_mul_hi_i32_i24",
    "v_mul_hi_u32",
    "v_mul_hi_u32_u24",
    "v_mul_i32_i24",
    "v_mul_lo_u16",
    "v_mul_lo_u32",
    "v_mul_u32_u24",
    "v_mul_u64",
    "v_mullit_f32",
    "v_nop",
    "v_not_b16",
    "v_not_b32",
    "v_or3_b32",
    "v_or_b16",
    "v_or_b32",
    "v_pack_b32_f16",
    "v_perm_b32",
    "v_perm_pk16_b4_u4",
    "v_perm_pk16_b6_u4",
    "v_perm_pk16_b8_u4",
    "v_permlane16_b32",
    "v_permlane16_swap_b32",
    "v_permlane16_var_b32",
    "v_permlane64_b32",
    "v_permlane_bcast_b32",
    "v_permlane_down_b32",
    "v_permlane_idx_gen_b32",
    "v_permlane_up_b32",
    "v_permlane_xor_b32",
    "v_permlanex16_b32",
    "v_permlanex16_var_b32",
    "v_pipeflush",
    "v_pk_add_bf16",
    "v_pk_add_f16",
    "v_pk_add_f32",
    "v_pk_add_i16",
    "v_pk_add_max_i16",
    "v_pk_add_max_u16",
    "v_pk_add_min_i16",
    "v_pk_add_min_u16",
    "v_pk_add_u16",
    "v_pk_ashrrev_i16",
    "v_pk_fma_bf16",
    "v_pk_fma_f16",
    "v_pk_fma_f32",
    "v_pk_fmac_f16",
    "v_pk_lshlrev_b16",
    "v_pk_lshrrev_b16",
    "v_pk_mad_i16",
    "v_pk_mad_u16",
    "v_pk_max3_i16",
    "v_pk_max3_num_f16",
    "v_pk_max3_u16",
    "v_pk_max_i16",
    "v_pk_max_num_bf16",
    "v_pk_max_num_f16",
    "v_pk_max_u16",
    "v_pk_maximum3_f16",
    "v_pk_maximum_f16",
    "v_pk_min3_i16",
    "v_pk_min3_num_f16",
    "v_pk_min3_u16",
    "v_pk_min_i16",
    "v_pk_min_num_bf16",
    "v_pk_min_num_f16",
    "v_pk_min_u16",
    "v_pk_minimum3_f16",
    "v_pk_minimum_f16",
    "v_pk_mul_bf16",
    "v_pk_mul_f16",
    "v_pk_mul_f32",
    "v_pk_mul_lo_u16",
    "v_pk_sub_i16",
    "v_pk_sub_u16",
    "v_prng_b32",
    "v_qsad_pk_u16_u8",
    "v_rcp_bf16",
    "v_rcp_f16",
    "v_rcp_f32",
    "v_rcp_f64",
    "v_rcp_iflag_f32",
    "v_readfirstlane_b32",
    "v_readlane_b32",
    "v_rndne_f16",
    "v_rndne_f32",
    "v_rndne_f64",
    "v_rsq_bf16",
    "v_rsq_f16",
    "v_rsq_f32",
    "v_rsq_f64",
    "v_s_exp_f16",
    "v_s_exp_f32",
    "v_s_log_f16",
    "v_s_log_f32",
    "v_s_rcp_f16",
    "v_s_rcp_f32",
    "v_s_rsq_f16",
    "v_s_rsq_f32",
    "v_s_sqrt_f16",
    "v_s_sqrt_f32",
    "v_sad_hi_u8",
    "v_sad_u16",
    "v_sad_u32",
    "v_sad_u8",
    "v_sat_pk4_i4_i8",
    "v_sat_pk4_u4_u8",
    "v_sat_pk_u8_i16",
    "v_sin_bf16",
    "v_sin_f16",
    "v_sin_f32",
    "v_sqrt_bf16",
    "v_sqrt_f16",
    "v_sqrt_f32",
    "v_sqrt_f64",
    "v_sub_co_ci_u32",
    "v_sub_co_u32",
    "v_sub_f16",
    "v_sub_f32",
    "v_sub_nc_i16",
    "v_sub_nc_i32",
    "v_sub_nc_u16",
    "v_sub_nc_u32",
    "v_sub_nc_u64",
    "v_subrev_co_ci_u32",
    "v_subrev_co_u32",
    "v_subrev_f16",
    "v_subrev_f32",
    "v_subrev_nc_u32",
    "v_swap_b16",
    "v_swap_b32",
    "v_swaprel_b32",
    "v_swmmac_bf16_16x16x32_bf16",
    "v_swmmac_bf16_16x16x64_bf16",
    "v_swmmac_bf16f32_16x16x64_bf16",
    "v_swmmac_f16_16x16x128_bf8_bf8",
    "v_swmmac_f16_16x16x128_bf8_fp8",
    "v_swmmac_f16_16x16x128_fp8_bf8",
    "v_swmmac_f16_16x16x128_fp8_fp8",
    "v_swmmac_f16_16x16x32_f16",
    "v_swmmac_f16_16x16x64_f16",
    "v_swmmac_f32_16x16x128_bf8_bf8",
    "v_swmmac_f32_16x16x128_bf8_fp8",
    "v_swmmac_f32_16x16x128_fp8_bf8",
    "v_swmmac_f32_16x16x128_fp8_fp8",
    "v_swmmac_f32_16x16x32_bf16",
    "v_swmmac_f32_16x16x32_bf8_bf8",
    "v_swmmac_f32_16x16x32_bf8_fp8",
    "v_swmmac_f32_16x16x32_f16",
    "v_swmmac_f32_16x16x32_fp8_bf8",
    "v_swmmac_f32_16x16x32_fp8_fp8",
    "v_swmmac_f32_16x16x64_bf16",
    "v_swmmac_f32_16x16x64_f16",
    "v_swmmac_i32_16x16x128_iu8",
    "v_swmmac_i32_16x16x32_iu4",
    "v_swmmac_i32_16x16x32_iu8",
    "v_swmmac_i32_16x16x64_iu4",
    "v_tanh_bf16",
    "v_tanh_f16",
    "v_tanh_f32",
    "v_trig_preop_f64",
    "v_trunc_f16",
    "v_trunc_f32",
    "v_trunc_f64",
    "v_wmma_bf16_16x16x16_bf16",
    "v_wmma_bf16_16x16x32_bf16",
    "v_wmma_bf16f32_16x16x32_bf16",
    "v_wmma_f16_16x16x128_bf8_bf8",
    "v_wmma_f16_16x16x128_bf8_fp8",
    "v_wmma_f16_16x16x128_fp8_bf8",
    "v_wmma_f16_16x16x128_fp8_fp8",
    "v_wmma_f16_16x16x16_f16",
    "v_wmma_f16_16x16x32_f16",
    "v_wmma_f16_16x16x64_bf8_bf8",
    "v_wmma_f16_16x16x64_bf8_fp8",
    "v_wmma_f16_16x16x64_fp8_bf8",
    "v_wmma_f16_16x16x64_fp8_fp8",
    "v_wmma_f32_16x16x128_bf8_bf8",
    "v_wmma_f32_16x16x128_bf8_fp8",
    "v_wmma_f32_16x16x128_f8f6f4",
    "v_wmma_f32_16x16x128_fp8_bf8",
    "v_wmma_f32_16x16x128_fp8_fp8",
    "v_wmma_f32_16x16x16_bf16",
    "v_wmma_f32_16x16x16_bf8_bf8",
    "v_wmma_f32_16x16x16_bf8_fp8",
    "v_wmma_f32_16x16x16_f16",
    "v_wmma_f32_16x16x16_fp8_bf8",
    "v_wmma_f32_16x16x16_fp8_fp8",
    "v_wmma_f32_16x16x32_bf16",
    "v_wmma_f32_16x16x32_f16",
    "v_wmma_f32_16x16x4_f32",
    "v_wmma_f32_16x16x64_bf8_bf8",
    "v_wmma_f32_16x16x64_bf8_fp8",
    "v_wmma_f32_16x16x64_fp8_bf8",
    "v_wmma_f32_16x16x64_fp8_fp8",
    "v_wmma_f32_32x16x128_f4",
    "v_wmma_i32_16x16x16_iu4",
    "v_wmma_i32_16x16x16_iu8",
    "v_wmma_i32_16x16x32_iu4",
    "v_wmma_i32_16x16x64_iu8",
    "v_wmma_ld_scale16_paired_b64",
    "v_wmma_ld_scale_paired_b32",
    "v_wmma_scale16_f32_16x16x128_f8f6f4",
    "v_wmma_scale16_f32_32x16x128_f4",
    "v_wmma_scale_f32_16x16x128_f8f6f4",
    "v_wmma_scale_f32_32x16x128_f4",
    "v_writelane_b32",
    "v_xad_u32",
    "v_xnor_b32",
    "v_xor3_b32",
    "v_xor_b16",
    "v_xor_b32",
];
