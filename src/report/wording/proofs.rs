//! Holds the words for how far answers have been proved right.

use crate::model::{Proof, Results};

/// Gives a whole sentence about one answer.
pub fn proof(proof: &Proof) -> String {
    match &proof.reason {
        None => format!("It is proved right for {}.", boards(proof)),
        Some(reason) => {
            format!(
                "It is tested only, not proved, which costs no mark. The proof stopped because {reason}."
            )
        }
    }
}

/// Gives a few words for a table, if the proof holds.
pub fn proof_tag(proof: &Proof) -> Option<String> {
    let [least, most] = proof.values;
    proof.holds().then(|| format!("proved for {least}..{most}"))
}

/// Gives a sentence for each question whose correct answers were put to the proof.
pub fn proofs_in_class(results: &Results) -> Vec<String> {
    let of_question = |at: usize| {
        let answers = results.students.iter().filter_map(|student| student.answers.get(at));
        let proofs = Vec::from_iter(answers.filter_map(|answer| answer.proof.as_ref()));
        let (proved, all) = (proofs.iter().filter(|it| it.holds()).count(), proofs.len());
        let (id, boards) = (&results.questions[at].id, boards(proofs.first()?));
        let rest = if proved < all { " The rest are tested only." } else { "" };
        Some(format!(
            "Of the correct answers to {id}, {proved} of {all} {} proved right for {boards}.{rest}",
            if proved == 1 { "is" } else { "are" }
        ))
    };
    (0..results.questions.len()).filter_map(of_question).collect()
}

fn boards(&Proof { values: [least, most], .. }: &Proof) -> String {
    format!("every board with cells in {least}..{most}")
}
