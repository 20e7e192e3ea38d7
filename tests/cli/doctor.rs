//! `ninehole doctor`

use crate::course::Course;

#[test]
fn every_guard_is_tried() {
    insta::with_settings!({filters => vec![("(?m)^(ninehole|Python|Guards:) .*", "$1 …")]}, {
        insta::assert_snapshot!(Course::new("").run(&["doctor"]).expect(0).out);
    });
}
