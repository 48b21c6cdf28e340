//! Optimising passes, run only when named.
