//! The front door: bytes of any format to listings.
