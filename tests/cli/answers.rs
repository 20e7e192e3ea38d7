//! The example answers in `tests/answers`, each filed under the status that it must get.
//!
//! A first line such as `# reason: asks for input` also names words that a field must hold.

use std::fs;

use crate::course::{Course, answer, repository};

#[test]
fn every_filed_answer_gets_its_status_whatever_the_others_do() {
    let course = Course::new("limits: {cpu_seconds: 1.5, memory_mb: 200}");
    let mut expected = Vec::new();
    for folder in fs::read_dir(repository("tests/answers/checker")).unwrap() {
        let folder = folder.unwrap();
        for file in fs::read_dir(folder.path()).unwrap() {
            let path = file.unwrap().path();
            let status = folder.file_name().into_string().unwrap();
            let id = format!("{status}-{}", path.file_stem().unwrap().display());
            let source = fs::read_to_string(path).unwrap();
            course.submit(&id, &source);
            expected.push((id, status, source));
        }
    }
    // Far more jobs than cores, since waiting for one must change no mark.
    course.run(&["grade", "--jobs", "12"]).expect(3);
    let results = course.results();
    assert!(expected.len() > 40);
    let mut surprises = Vec::new();
    for (id, status, source) in expected {
        let answer = answer(&results, &id);
        let claim =
            source.lines().next().and_then(|line| line.strip_prefix("# ")?.split_once(": "));
        let holds = claim.is_none_or(|(field, words)| answer[field].to_string().contains(words));
        if answer["status"] != status || !holds {
            surprises.push(format!(
                "{id}: {} {} {} {}",
                answer["status"], answer["reason"], answer["flags"], answer["diagnosis"]
            ));
        }
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
}
