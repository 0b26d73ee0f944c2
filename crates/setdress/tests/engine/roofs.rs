//! Chimneys, vents, nests and posts.

use setdress::{
    Kind,
    content::{Piece, Set},
    glam::{DVec3, vec2},
    scene::*,
};

use crate::support::{outside::*, surveyor::*, *};

/// What stands on a shell's roof, over some seeds.
fn stacks(shell: Shell) -> Vec<Outdoor> {
    let library = with_rules(OUTDOORS.split("{ ID = 'nest'").next().unwrap());
    let scene = town([built("a", pose(0.0, 0.0, 0.0), shell)], []);
    let all = seeds(&library, &scene, 6).flat_map(|dresser| assert_sound_outside(&dresser));
    all.filter(|it| it.kind != Kind::Clutter).collect()
}

fn kinds_of(stacks: &[Outdoor]) -> Vec<Kind> {
    stacks.iter().map(|it| it.kind).collect()
}

#[test]
fn every_kind_of_roof_has_a_chimney_on_each_wing() {
    let bent = [[-4.0, -3.0], [6.0, -3.0], [6.0, 8.0], [1.0, 8.0], [1.0, 3.0], [-4.0, 3.0]].map(Into::into);
    for roof in [Roof::Flat, Roof::Gable, Roof::Hip] {
        assert_eq!(kinds_of(&stacks(box_shell(8.0, 6.0, 3.0, roof))), [Kind::Chimney; 6]);
        let found = stacks(Shell::new(bent, 3.0, roof));
        assert!(found.len() >= 6 && found.iter().filter(|it| it.kind == Kind::Chimney).count() >= 6, "{roof:?}");
    }
}

#[test]
fn a_vent_goes_where_a_chimney_has_too_little_room() {
    assert_eq!(kinds_of(&stacks(box_shell(6.0, 1.4, 3.0, Roof::Gable))), [Kind::Vent; 6]);
    let steep = kinds_of(&stacks(Shell { pitch: 66.0, ..box_shell(8.0, 6.0, 3.0, Roof::Gable) }));
    assert!(steep.len() == 6 && steep.contains(&Kind::Vent), "{steep:?}");
}

#[test]
fn a_chimney_stands_at_the_high_side_of_a_lean_to() {
    let mut mesh = pieces::block(8.0, 4.0, 6.0);
    mesh.positions.iter_mut().for_each(|corner| corner.y *= 1.0 + corner.z / 12.0);
    let shed = Set { name: "shed".into(), pieces: vec![Piece::new("Shed", mesh)] };
    let library = try_library(vec![set(), shed], &[vec![file("all", "", OUTDOORS)]]).unwrap();
    for dresser in seeds(&library, &town([Building { structure: Some(model("Shed")), ..building("a", []) }], []), 4) {
        assert_sound_outside(&dresser);
        assert!(matches!(&of_kind(&dresser, Kind::Chimney)[..], [chimney] if chimney.position.z > 1.0));
    }
}

#[test]
fn chimneys_keep_away_from_dormers() {
    let dormer = |wall: usize| Dormer { id: format!("d{wall}").into(), wall, along: 4.0, width: 2.4 };
    let found = stacks(Shell { dormers: vec![dormer(0), dormer(2)], ..box_shell(8.0, 4.0, 3.0, Roof::Gable) });
    assert_eq!(kinds_of(&found), [Kind::Chimney; 6]);
    assert!(found.iter().all(|it| it.solid.min.x > 1.4 || it.solid.max.x < -1.4));
}

#[test]
fn chimneys_keep_out_of_a_tower_and_of_a_taller_neighbour() {
    let tower = part("tower", None, pose(-2.0, 0.0, 20.0), Structure::Shell(box_shell(3.0, 3.0, 11.0, Roof::Hip)));
    let tall = built("b", pose(5.0, 0.0, 0.0), box_shell(4.0, 8.0, 12.0, Roof::Flat));
    for dresser in seeds(&LIBRARY, &town([Building { parts: vec![tower], ..cottage("a", 0.0, 0.0, 0.0) }, tall], []), 4)
    {
        let all = assert_sound_outside(&dresser);
        let low: Vec<_> = all.iter().filter(|it| it.solid.id.starts_with("a/roof") && it.solid.min.y < 9.0).collect();
        assert!(matches!(low[..], [it] if it.solid.min.x > -0.5 && it.solid.max.x < 3.0));
    }
}

#[test]
fn nests_sit_where_roof_meets_wall() {
    let library = with_rules("{ ID = 'nest', SITE = 'eaves', COUNT = 2, PROPS = { { LEAD = 'Nest' } } }");
    for (roof, count) in [(Roof::Flat, 0), (Roof::Gable, 8), (Roof::Hip, 8)] {
        let shell = Shell {
            outline: vec![vec2(0.0, 0.0), vec2(0.0, 6.0), vec2(8.0, 6.0), vec2(8.0, 0.0)],
            ..box_shell(1.0, 1.0, 4.0, roof)
        };
        for dresser in seeds(&library, &town([built("a", pose(5.0, 5.0, 70.0), shell)], []), 3) {
            let nests = assert_sound_outside(&dresser);
            assert!(nests.len() == count && nests.iter().all(|it| it.solid.max.y > 3.7));
        }
    }
}

#[test]
fn a_lamp_on_the_ground_gets_a_post_and_one_on_a_wall_does_not() {
    let high = Object { pose: Pose { at: DVec3::new(20.0, 4.5, 0.0), yaw: 0.0 }, ..object("high", "Lamp", 0.0, 0.0) };
    let parts = vec![part("lamp", None, Pose { at: DVec3::new(0.0, 3.0, 3.2), yaw: 0.0 }, model("Lamp"))];
    let scene = town([Building { parts, ..cottage("a", 0.0, 0.0, 0.0) }], [object("low", "Lamp", -20.0, 0.0), high]);
    let all = assert_sound_outside(&outdoors(&Scene { terrain: Some(hills(0.0)), ..scene }, 0));
    let posts: Vec<_> = all.iter().filter(|it| it.kind == Kind::Post).map(|it| &it.solid).collect();
    assert_eq!(Vec::from_iter(posts.iter().map(|post| &post.on)), ["high", "low"]);
    assert_near(posts[0].max.y - posts[0].min.y, 4.5, 1e-4);
    assert_near(posts[1].max.y - posts[1].min.y, 3.0, 1e-4);
}
