//! Rows and stacks, over 1,000 seeds.

use setdress::{explain::Reason, glam::DVec3};

use crate::{
    arrangements::{kept, trials},
    support::*,
};

#[test]
fn books_stand_spine_out_with_gaps_a_leaning_end_and_a_few_flat() {
    let (mut gaps, mut leaning, mut flat) = (0, 0, 0);
    for (_, mut books) in
        trials(&alone("Shelf/Tall"), "COUNT = 1, LEVEL = 2", "{ LEAD = 'Product/Book', ROW = { 8, 16 } }")
    {
        assert!((8..=16).contains(&books.len()));
        flat += usize::from(books.iter().any(|book| book.tilt() > 89.0));
        books.retain(|book| book.tilt() < 89.0);
        books.sort_by(|a, b| a.base().x.total_cmp(&b.base().x));
        for (place, book) in books.iter().enumerate() {
            assert!(degrees_between(book.front(), DVec3::Z) < 1e-3);
            assert_near(book.max.z, books[0].max.z, 0.02);
            if book.tilt() > 1e-3 {
                assert!(book.tilt() < 30.0 && (place == 0 || place == books.len() - 1));
                let meets = |by| books.iter().any(|other| other.id != book.id && book.crosses(other, by));
                assert!(meets(DVec3::X * if place == 0 { 0.002 } else { -0.002 }), "it leans on nothing");
                assert!(!meets(DVec3::Y * 1e-4));
                leaning += 1;
            }
        }
        let spaces: Vec<_> = books.windows(2).map(|pair| pair[0].gap_to(&pair[1], DVec3::X)).collect();
        assert!(spaces.iter().all(|space| *space < 0.05));
        gaps += usize::from(spaces.iter().any(|space| *space > 0.01));
    }
    assert!([gaps, leaning, flat].iter().all(|times| (150..850).contains(times)), "{gaps} {leaning} {flat}");
}

#[test]
fn other_things_stand_upright_in_a_row_which_counts_as_one() {
    for (_, cartons) in trials(&alone("Bar"), "COUNT = 2", "{ LEAD = 'Product/Carton', ROW = 4 }") {
        assert!(cartons.len() == 8 && cartons.iter().all(|it| it.tilt() < 1e-3 && it.on == "b/r/h"));
        for pair in cartons.chunks(4).flat_map(|row| row.windows(2)) {
            assert!(pair[0].base().distance(pair[1].base()) < 0.13);
        }
    }
}

#[test]
fn a_row_or_stack_is_shortened_down_to_its_least() {
    let first = |host, fields, entry: &str| {
        trials(&alone(host), fields, &format!("{{ LEAD = 'Product/{entry} }}")).next().unwrap()
    };
    assert_eq!(first("Stool", "COUNT = 1", "Carton', ROW = { 2, 40 }").1.len(), 3);
    assert_eq!(reason(&mut first("Stool", "COUNT = 1", "Carton', ROW = { 4, 9 }").0, "Carton"), Reason::TooWide);
    let under = "COUNT = 1, LEVEL = 'bottom'";
    let stacks = trials(&alone("Shelf/Cramped"), under, "{ LEAD = 'Product/Book/Large', STACK = { 2, 400 } }");
    assert!(stacks.filter(|(_, books)| books.len() == 4).count() > 980, "2 in 399 are rolled lower");
    let (mut dresser, props) = first("Shelf/Cramped", under, "Book/Large', STACK = { 5, 9 }");
    assert!(props.is_empty() && matches!(reason(&mut dresser, "Large"), Reason::TooTall { .. }));
}

#[test]
fn books_lie_flat_in_a_stack_with_the_largest_lowest_and_little_twist() {
    let mut twisted = 0.0f64;
    for (_, books) in
        trials(&kept(alone("Desk/Plain"), 0.0), "", "{ LEAD = 'Product/Book', STACK = { 2, 5 }, REQUIRED = true }")
    {
        assert!((2..=5).contains(&books.len()) && books.iter().all(|book| (book.tilt() - 90.0).abs() < 1e-3));
        let size = |book: &Solid| ["Small", "Middle", "Large"].iter().position(|size| book.is(size));
        for [lower, upper] in books.array_windows() {
            assert!(upper.on == lower.id && size(upper) <= size(lower));
            assert_near(upper.min.y, lower.max.y, 1e-4);
            assert!(upper.base().with_y(0.0).distance(lower.base().with_y(0.0)) < 0.03);
            twisted = twisted.max(degrees_between(upper.front(), books[0].front()));
        }
    }
    assert!((5.0..15.0).contains(&twisted), "{twisted}");
}

#[test]
fn plates_nest() {
    for (_, plates) in trials(&alone("Desk/Plain"), "COUNT = 1", "{ LEAD = 'Product/Plate', STACK = 4 }") {
        assert_eq!(plates.len(), 4);
        assert!(plates.array_windows().all(|[a, b]| b.on == a.id && b.min.y > a.min.y && b.min.y < a.max.y - 0.01));
    }
}

#[test]
fn paper_modelled_with_no_thickness_does_not_flicker() {
    let (_, sheets) =
        trials(&alone("Desk/Plain"), "COUNT = 1", "{ LEAD = 'Product/Paper', STACK = 5 }").next().unwrap();
    let heights: Vec<_> = [0.75].into_iter().chain(sheets.iter().map(|sheet| sheet.max.y)).collect();
    assert!(heights.len() == 6 && heights.array_windows().all(|[a, b]| b - a > 0.000_19), "{heights:?}");
}
