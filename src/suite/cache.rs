//! Keeps cases that are slow to make in the user's cache folder, so that only one command makes them.
//!
//! A file is encrypted with a key that comes from the seed. So it tells nothing to one who could not
//! make the cases anyway, and a file that is damaged or is from another build cannot be taken for good.

use std::path::PathBuf;

use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce, aead::Aead};
use etcetera::BaseStrategy;

use crate::files;
use crate::model::{Case, GraderError, Rng, fingerprint, hash};
use crate::problems::Context;
use crate::rubric::Question;

/// These are a problem's groups of cases, and the random stream as making them left it.
type Made = (Vec<Vec<Case>>, Rng);

/// Gives the cases that the question's problem makes from one random stream. A cache that cannot be
/// read or written costs time and nothing else.
pub fn get_or_make(
    context: &Context,
    question: &Question,
    seed: u64,
    purpose: &str,
) -> Result<Made, GraderError> {
    let (problem, mut rng) = (question.problem(), Rng::new(seed, purpose));
    let entry = problem.cache_key().and_then(|key| Entry::new(&format!("{seed} {purpose} {key}")));
    if let Some((groups, position)) = entry.as_ref().and_then(Entry::read) {
        rng.skip_to(position);
        return Ok((groups, rng));
    }
    let groups = problem.cases(context, &mut rng)?;
    entry.and_then(|entry| entry.write(&groups, rng.position()));
    Ok((groups, rng))
}

/// One key only ever encrypts one text, so the nonce can be fixed.
struct Entry {
    path: PathBuf,
    cipher: ChaCha20Poly1305,
}

impl Entry {
    /// The name does not depend on the build, so that a new build's file replaces the old one's.
    fn new(inputs: &str) -> Option<Self> {
        let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("ninehole");
        let key = hash(&[env!("NINEHOLE_BUILD").as_bytes(), inputs.as_bytes()]);
        let path = folder.join(format!("suite-{}", fingerprint(&[inputs.as_bytes()])));
        // A link or a pipe at that name is not ninehole's.
        let is_foreign = path.symlink_metadata().is_ok_and(|found| !found.is_file());
        (!is_foreign).then(|| Self { path, cipher: ChaCha20Poly1305::new(&key.into()) })
    }

    fn read(&self) -> Option<(Vec<Vec<Case>>, u128)> {
        let stored = std::fs::read(&self.path).ok()?;
        postcard::from_bytes(&self.cipher.decrypt(&Nonce::default(), &stored[..]).ok()?).ok()
    }

    fn write(&self, groups: &[Vec<Case>], position: u128) -> Option<()> {
        let plain = postcard::to_allocvec(&(groups, position)).ok()?;
        files::overwrite(&self.path, &self.cipher.encrypt(&Nonce::default(), &plain[..]).ok()?).ok()
    }
}
