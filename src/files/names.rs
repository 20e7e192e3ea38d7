//! Tells which names a file can have on every system, since a course moves from laptop to laptop.

/// Windows takes these for devices, whatever ending follows.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

pub fn is_legal_everywhere(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port =
        port.is_some_and(|it| it.chars().count() == 1 && it.chars().all(char::is_numeric));
    !(name.is_empty()
        || name.contains(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c))
        || name.ends_with(['.', ' '])
        || DEVICES.contains(&&*stem)
        || is_port)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_and_reserved_characters_are_not_legal() {
        for name in
            ["CON", "aux.html", "Nul .x.y", "com1", "LPT².py", "a:b", "a\\b", "a.", "a ", ""]
        {
            assert!(!is_legal_everywhere(name), "{name}");
        }
        for name in ["conor", "com", "com10", "zoë example.py", "a.con", ".roster.csv"] {
            assert!(is_legal_everywhere(name), "{name}");
        }
    }
}
