//! Proves gfx1250 code free of register hazards.
