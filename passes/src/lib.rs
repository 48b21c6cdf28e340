//! Passes that insert, remove and improve gfx1250 waits.
