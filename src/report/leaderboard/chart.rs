//! Draws the record over time, as a line of steps in a picture 600 by 150.

const LEFT: f64 = 44.0;
const WIDTH: f64 = 510.0;
const TOP: f64 = 16.0;
const HEIGHT: f64 = 104.0;

pub struct Chart {
    pub path: String,
    /// Holds each record's place in the picture, and its length.
    pub points: Vec<(f64, f64, usize)>,
    /// Gives the time from the first record to the last, in words.
    pub span: String,
}

impl Chart {
    /// `records` are times in milliseconds, with lengths that fall. One alone makes no chart.
    pub fn of(records: &[(i64, usize)]) -> Option<Self> {
        let [(start, longest), .., (end, shortest)] = *records else { return None };
        let point = |&(time, length): &(i64, usize)| {
            let along = (time - start) as f64 / (end - start).max(1) as f64;
            let down = (longest - length) as f64 / (longest - shortest).max(1) as f64;
            ((LEFT + WIDTH * along).round(), (TOP + HEIGHT * down).round(), length)
        };
        let points: Vec<_> = records.iter().map(point).collect();
        let steps: String = points[1..].iter().map(|(x, y, _)| format!("H{x}V{y}")).collect();
        let span = match (end - start) / 1000 {
            seconds @ ..120 => format!("{seconds} s"),
            seconds @ ..7200 => format!("{} min", seconds / 60),
            seconds @ ..172_800 => format!("{} h", seconds / 3600),
            seconds => format!("{} days", seconds / 86_400),
        };
        Some(Self { path: format!("M{LEFT} {TOP}{steps}h16"), points, span })
    }
}
