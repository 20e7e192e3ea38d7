//! Defines what an export gives.

pub struct Export {
    pub bytes: Vec<u8>,
    pub summary: String,
    pub warnings: Vec<String>,
}
