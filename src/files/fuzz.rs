//! Damages sample inputs at random, for the tests of the parsers that ninehole has of its own.

use crate::model::Rng;

/// Yields damaged copies of the samples. `NINEHOLE_FUZZ_ROUNDS` asks for more than the usual few.
pub fn damaged<T: AsRef<[u8]>>(samples: &[T]) -> impl Iterator<Item = Vec<u8>> {
    let rounds = std::env::var("NINEHOLE_FUZZ_ROUNDS").map_or(3000, |it| it.parse().unwrap());
    let mut rng = Rng::new(1, "fuzz");
    (0..rounds).map(move |_: usize| {
        let mut bytes = rng.pick(samples).as_ref().to_vec();
        for _ in 0..=rng.below(4) {
            let (at, other) = (rng.below(bytes.len() + 1), rng.pick(samples).as_ref());
            let from = rng.below(other.len());
            let piece = match rng.below(5) {
                0 => Vec::new(),
                1 => vec![rng.below(256) as u8],
                2 => (*rng.pick(&["é", "\r", "\n", "\"", "0", "99999999999999999999", "-"])).into(),
                _ => other[from..other.len().min(from + 1 + rng.below(24))].to_vec(),
            };
            let removed = [0, 1, rng.below(24)][rng.below(3)];
            bytes.splice(at..bytes.len().min(at + removed), piece);
        }
        bytes
    })
}
