//! Content that a game builds in memory passes no reader. It is refused or dressed, with no panic or hang.

use setdress::{
    Dresser, Library, Problem,
    content::*,
    geometry::Mesh,
    glam::{Vec2, Vec3},
};

use crate::support::*;

const BAD: [f32; 3] = [f32::NAN, f32::INFINITY, -1.0];
const REVERSED: Count = Count { min: 5, max: 2 };

fn tins() -> Mod {
    let rule = Rule {
        props: ["Product/Tin", "Product/Rod", "Nothing"].map(Prop::new).into(),
        ..Rule::new("a", ["Bar", "Odd"])
    };
    let dressing = Dressing { statements: vec![Statement::Define(rule)], ..Dressing::default() };
    Mod { sets: vec![pieces::set()], dressings: vec![dressing], ..Mod::default() }
}

/// Checks, dresses and explains. Says how many objects there are.
fn run(content: Mod, host: &str) -> Result<usize, Problem> {
    let library = Library::new([content])?;
    library.check(None);
    let mut dresser = Dresser::new(library, alone(host))?;
    assert!(!dresser.explain("b/r/h")?.to_string().is_empty());
    assert!(placed(&dresser).iter().all(|it| it.position.is_finite() && it.rotation.is_normalized()));
    Ok(Client::new(&dresser).0.len())
}

fn with_rule(change: impl FnOnce(&mut Rule)) -> Result<usize, Problem> {
    let mut content = tins();
    let Statement::Define(rule) = &mut content.dressings[0].statements[0] else { unreachable!() };
    change(rule);
    run(content, "Bar")
}

fn member() -> Member {
    Member::new(Prop::new("Product/Die"), Side::Any)
}

/// A die with members inside members.
fn nested(depth: usize, count: u16) -> Vec<Member> {
    (0..depth).fold(Vec::new(), |with, _| {
        vec![Member { prop: Prop { with, ..Prop::new("Product/Die") }, count: Count::exactly(count), ..member() }]
    })
}

#[test]
fn bad_numbers_and_ranges_in_rules_are_refused_by_name() {
    for bad in BAD {
        assert_says(with_rule(|rule| rule.chance = bad).unwrap_err(), "`CHANCE`");
        assert_says(with_rule(|rule| rule.density = Some(bad)).unwrap_err(), "`DENSITY`");
        assert_says(with_rule(|rule| rule.clear = Some(Vec2::splat(bad))).unwrap_err(), "`CLEAR`");
        assert_says(with_rule(|rule| rule.layout = Layout::Stock { fill: bad }).unwrap_err(), "`FILL`");
        assert_says(with_rule(|rule| rule.props[0].weight = bad).unwrap_err(), "`WEIGHT`");
        assert_says(with_rule(|rule| rule.props[0].chance = bad).unwrap_err(), "`CHANCE`");
        assert_says(
            with_rule(|rule| rule.props[0].with = vec![Member { gap: [0.0, bad], ..member() }]).unwrap_err(),
            "`GAP`",
        );
    }
    assert_says(with_rule(|rule| rule.props[0].turn = f32::NAN).unwrap_err(), "`TURN`");
    for count in [REVERSED, Count::exactly(u16::MAX)] {
        assert_says(with_rule(|rule| rule.count = count).unwrap_err(), "`COUNT`");
        assert_says(with_rule(|rule| rule.props[0].form = Form::Row(count)).unwrap_err(), "`ROW`");
        assert_says(with_rule(|rule| rule.props[0].form = Form::Stack(count)).unwrap_err(), "`STACK`");
        assert_says(with_rule(|rule| rule.props[0].with = vec![Member { count, ..member() }]).unwrap_err(), "`COUNT`");
    }
    assert_says(with_rule(|rule| rule.props[0].with = nested(1000, 1)).unwrap_err(), "nest");
}

#[test]
fn the_most_that_a_rule_may_ask_for_ends() {
    let most = Count::exactly(Count::LIMIT);
    for layout in [Layout::Scatter, Layout::Clusters, Layout::Packed] {
        for form in [
            Form::Single,
            Form::Row(Count { min: 0, ..most }),
            Form::Stack(Count { min: 0, ..most }),
            Form::Row(Count::exactly(0)),
        ] {
            let props = vec![Prop { form, ..Prop::new("Product/Die") }];
            assert!(with_rule(|rule| (rule.count, rule.layout, rule.props) = (most, layout, props)).unwrap() > 0);
        }
    }
    for count in [1, 2, Count::LIMIT] {
        with_rule(|rule| (rule.count, rule.props[0].with) = (most, nested(7, count))).unwrap();
    }
    assert!(
        with_rule(|rule| rule.props.iter_mut().for_each(|prop| prop.weight = f32::MAX)).is_ok_and(|count| count > 0)
    );
    assert_eq!(with_rule(|rule| rule.levels = vec![LevelPick::Number(0)]), Ok(0));
    assert_eq!(with_rule(|rule| rule.on.paths.clear()), Ok(0));
}

/// The piece `Odd`, as a host and as every form of prop on a bar.
fn with_piece(piece: Piece) -> [Result<usize, Problem>; 2] {
    ["Odd", "Bar"].map(|host| {
        let mut content = tins();
        content.sets[0].pieces.push(piece.clone());
        let Statement::Define(rule) = &mut content.dressings[0].statements[0] else { unreachable!() };
        let with = vec![Member { optional: true, side: Side::Top, ..member() }];
        let odd = |form| Prop { form, required: true, with: with.clone(), ..Prop::new("Odd") };
        rule.props.extend([Form::Single, Form::Row(Count::exactly(9)), Form::Stack(Count::exactly(9))].map(odd));
        run(content, host)
    })
}

#[test]
fn broken_meshes_are_refused_by_name() {
    let cube = || pieces::block(0.1, 0.1, 0.1);
    let pieces = [
        Piece::new("Odd", Mesh::default()),
        Piece::new("Odd", Mesh { opaque: vec![[0, 1, 99]], ..cube() }),
        Piece::new("Odd", pieces::block(f32::NAN, 1.0, 1.0)),
        Piece::new("Odd", pieces::block(3e38, 3e38, 3e38)),
        Piece { scale: Vec3::NAN, ..Piece::new("Odd", cube()) },
        Piece { scale: Vec3::INFINITY, ..Piece::new("Odd", cube()) },
    ];
    pieces.into_iter().flat_map(with_piece).for_each(|result| assert_says(result.unwrap_err(), "`Odd`"));
}

#[test]
fn pieces_with_no_size_or_a_vast_one_are_dressed() {
    for [x, y, z] in [[0.0; 3], [0.0, 0.2, 0.0], [0.2, 0.0, 0.0], [0.0, 0.2, 0.2], [1e-30; 3], [5000.0; 3]] {
        assert!(with_piece(Piece::new("Odd", pieces::block(x, y, z))).iter().all(Result::is_ok));
    }
    assert!(
        with_piece(Piece { scale: Vec3::ZERO, ..Piece::new("Odd", pieces::block(1.0, 1.0, 1.0)) })
            .iter()
            .all(Result::is_ok)
    );
}

#[test]
fn bad_declared_levels_are_refused_or_bare() {
    let declare = |height, outline, headroom| {
        let levels = Some(vec![DeclaredLevel { height, outline, headroom }]);
        with_piece(Piece { levels, ..Piece::new("Odd", pieces::block(0.8, 0.5, 0.8)) })[0].clone()
    };
    for bad in BAD {
        assert_says(declare(bad, None, None).unwrap_err(), "`Odd`");
    }
    assert_says(declare(0.5, None, Some(f32::NAN)).unwrap_err(), "`Odd`");
    for outline in [vec![], vec![Vec2::X], vec![Vec2::X, Vec2::Y, Vec2::NAN]] {
        assert_says(declare(0.5, Some(outline), None).unwrap_err(), "`Odd`");
    }
    assert_eq!(declare(0.5, Some(vec![Vec2::X; 3]), None), Ok(0));
}

#[test]
fn bad_personalities_and_prices_are_refused() {
    for bad in BAD {
        let grammars =
            vec![Grammar { personality: Personality { clutter: Some(bad), cleanliness: None }, ..Grammar::default() }];
        assert_says(run(Mod { grammars, ..tins() }, "Bar").unwrap_err(), "`CLUTTER`");
        let items = vec![Item { price: Some(bad), ..Item::default() }];
        assert_says(run(Mod { items, ..tins() }, "Bar").unwrap_err(), "`Price`");
    }
}
