//! What each rule says, with an example and its sources.
