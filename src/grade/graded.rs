//! Holds a class that has been graded, before people's marks are added.

use super::Adjustments;
use crate::model::{Result, Results};
use crate::report::changes::Changes;
use crate::rubric::Course;
use crate::submissions::Submission;

pub struct GradedClass {
    pub course: Course,
    /// These are in the order of the students in the results.
    pub submissions: Vec<Submission>,
    pub automatic: Results,
    pub adjustments: Adjustments,
}

impl GradedClass {
    /// Gives the results as they would be written now, and how they differ from those that were.
    pub fn preview(&mut self) -> Result<(Results, Option<Changes>)> {
        let mut results = self.automatic.clone();
        let changes = self.adjustments.apply(&self.course.rubric, &mut results)?;
        Ok((results, changes))
    }
}
