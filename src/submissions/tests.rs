use std::collections::BTreeSet;

use super::{Detective, SubmittedFile};
use crate::files::{self, fuzz};

const NAMES: [&str; 8] = [
    "exam_17_2_final.py",
    "20251234_900101_lab.py",
    "x_question_77001_900101_lab.py",
    "LATE_anon_aB3xZ_text.html",
    "Bo Example_102_assignsubmission_file_lab.py",
    "102-500 - Bo Example - May 18, 2025 930 AM - lab.py",
    "Lab_102_attempt_2025-05-18-09-30-00_lab.py",
    "submitted/102/lab/submission_metadata.yml",
];

fn ids(names: &[String]) -> BTreeSet<String> {
    let file = |name: &String| SubmittedFile {
        path: name.split('/').map(String::from).collect(),
        ..SubmittedFile::in_memory("", Vec::new())
    };
    let mut entries = Vec::from_iter(names.iter().map(file));
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    let mut detective = Detective { answered: &|_| vec![0], warnings: Vec::new() };
    detective.identify(entries, false).into_iter().map(|part| part.id).collect()
}

#[test]
fn fuzz_a_students_own_file_names_never_change_who_is_who() {
    let layouts: [fn(&str, &str, usize) -> String; 7] = [
        |id, _, _| format!("{id}/"),
        |id, name, upload| format!("{name}_{id}_{upload}_"),
        |id, name, upload| format!("{name}{id}_question_7_{upload}_"),
        |id, _, upload| format!("anon_{id}_{upload}_"),
        |id, name, _| format!("{name}_{id}_assignsubmission_file_"),
        |id, name, _| format!("{id}-500 - {name} - May 18, 2025 930 AM - "),
        |id, _, _| format!("Lab_{id}_attempt_2025-05-18-09-30-00_"),
    ];
    let mut chosen = fuzz::damaged(&NAMES).map(|name| files::decode(&name));
    for layout in layouts.iter().cycle() {
        let (Some(first), Some(second)) = (chosen.next(), chosen.next()) else { break };
        // Only a student's own folder can hold folders.
        let own = |upload, name: &str| match layout("101", "ada", upload) {
            folder if folder.ends_with('/') => folder + name,
            start => start + &name.replace('/', ""),
        };
        let names = [own(9001, &first), own(9002, &second), layout("102", "bo", 9003) + "lab.py"];
        assert_eq!(Vec::from_iter(ids(&names)), ["101", "102"], "{names:?}");
        // At the top, such names may mean anything, but each is somebody's.
        assert!(!ids(&[first, second]).is_empty());
    }
}
