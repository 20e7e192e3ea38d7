//! Numbers the cells, units and values of the classic board as the proofs use them.

/// Rows are units 0 to 8, columns 9 to 17, and boxes 18 to 26.
pub const UNITS: usize = 27;
pub const ALL_UNITS: u32 = (1 << UNITS) - 1;

/// A cell is in one of these many states, of which the first is the value `LOWEST`.
pub const STATES: usize = 13;
pub const LOWEST: i32 = -1;

/// A domain has a bit for each state that a cell may be in.
pub type Domain = u16;
pub const DIGITS: Domain = 0b111_1111_1100;

pub fn domain_of([least, most]: [i32; 2]) -> Domain {
    (0..STATES).filter(|&it| (least..=most).contains(&(it as i32 + LOWEST))).map(|it| 1 << it).sum()
}

pub fn states(domain: Domain) -> impl Iterator<Item = usize> + Clone {
    (0..STATES).filter(move |state| domain >> state & 1 == 1)
}

/// Lists a unit's cells in reading order.
pub fn cells(unit: usize) -> [usize; 9] {
    let at = unit % 9;
    std::array::from_fn(|step| match unit / 9 {
        0 => at * 9 + step,
        1 => step * 9 + at,
        _ => at / 3 * 27 + at % 3 * 3 + step / 3 * 9 + step % 3,
    })
}

/// Lists the units that hold all of these cells, of which each has a bit.
pub fn holding(some: u128) -> impl Iterator<Item = usize> + Clone {
    let first = some.trailing_zeros() as usize % 81;
    let own = [first / 9, 9 + first % 9, 18 + first / 27 * 3 + first % 9 / 3];
    own.into_iter()
        .filter(move |&unit| some & !cells(unit).iter().fold(0, |all, cell| all | 1 << cell) == 0)
}

/// Lists each pair of sets of units that cover the same cells: a band's or a stack's lines and its
/// boxes, and any two kinds of unit over the whole board. Each pair comes both ways round.
pub fn equal_covers() -> impl Iterator<Item = (u32, u32)> {
    let bands = (0..3).map(|band| (0b111 << (3 * band), 0b111 << (18 + 3 * band)));
    let stacks = (0..3).map(|stack| (0b111 << (9 + 3 * stack), 0b100_1001 << (18 + stack)));
    let kinds = [(0, 9), (0, 18), (9, 18)].map(|(one, other)| (0x1ff << one, 0x1ff << other));
    bands.chain(stacks).chain(kinds).flat_map(|(one, other)| [(one, other), (other, one)])
}

pub fn members(units: u32) -> impl Iterator<Item = usize> + Clone {
    (0..UNITS).filter(move |unit| units >> unit & 1 == 1)
}
