//! A visit to a shop, a purchase, a save and a return. Run it with `cargo run --example shop_visit`.

use setdress::{Assets, Dresser, Edit, ModSource, Options, SceneFile, save_file};

const MOD: [(&str, &str); 5] = [
    (
        "Sets/shop.json",
        r#"{"format": 1, "pieces": [
            {"name": "Shelf", "size": [1.6, 1.5, 0.4], "levels": [{"height": 0.5}, {"height": 1}, {"height": 1.5}]},
            {"name": "Product/Honey", "size": [0.08, 0.1, 0.08]},
            {"name": "Product/Beans", "size": [0.07, 0.11, 0.07]}]}"#,
    ),
    (
        "Rooms/Dressing/shop.uldressing",
        r#"return { RULES = { { ID = "goods", ON = "Shelf", LEVEL = "all", STOCK = "shop", COUNT = 3 } } }"#,
    ),
    ("Shops/grocer.ulshop", r#"return { VENUES = { "grocer" }, ITEMS = { "beans", { ITEM = "honey", STOCK = 4 } } }"#),
    ("Items/honey.ulitem", "Piece: Product/Honey\nPrice: 4"),
    ("Items/beans.ulitem", "Piece: Product/Beans\nPrice: 1"),
];

const SCENE: &str = r#"{"buildings": [{"id": "corner", "rooms": [
    {"id": "shop", "venue": "grocer", "furniture": [{"id": "shelf", "piece": "Shelf"}]}]}]}"#;
const SHOP: &str = "corner/shop";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let files = MOD.map(|(path, text)| (path.into(), text.into())).into();
    let assets = Assets::read(&[ModSource::Memory { name: "shop".into(), files }])?;
    let start = |save| assets.open(SceneFile::parse("town.json", SCENE)?, Options { save, ..Options::default() });

    // Nothing is dressed until the player walks in. A game spawns what each diff adds, and drops what it removes.
    let mut game = start(Default::default())?;
    let spawned = game.enter(SHOP)?.added.len();
    let at_first = honey(&game);
    println!("The shop shows {spawned} goods, and {at_first} of them are honey.");

    let sale = game.apply(&Edit::Buy { id: SHOP.into(), item: Some("honey".into()) })?;
    println!("Bought {}.", sale.removed[0]);
    game.leave(SHOP)?;

    // The text can go anywhere in the game's own save.
    let saved = game.save_text();
    println!("Saved {} bytes.", saved.len());

    let mut game = start(save_file::parse("slot 1", &saved)?)?;
    game.enter(SHOP)?;
    println!("On the next visit there are {} jars of honey.", honey(&game));
    assert_eq!(honey(&game), at_first - 1);

    game.apply(&Edit::Restock { id: SHOP.into() })?;
    println!("After a delivery there are {} again.", honey(&game));
    assert_eq!(honey(&game), at_first);
    Ok(())
}

fn honey(game: &Dresser) -> usize {
    game.placements().filter(|placed| placed.item().is_some_and(|item| item == "honey")).count()
}
