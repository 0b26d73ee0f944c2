use setdress_core::Severity::{Error, Warning};

use super::*;

#[test]
fn rooms_shops_and_items_pass_over_the_games_own_fields() {
    let room = "return { SETS = 'kit', DOORS = { [7] = 1 }, PERSONALITY = { clutter = 0.25, WEALTH = 9 } }";
    let room = clean("Rooms/den.ulroom", room).grammars.remove(0);
    assert_eq!((room.name.as_str(), room.sets.len()), ("den", 1));
    assert_eq!((room.personality.clutter, room.personality.cleanliness), (Some(0.25), None));

    let shop = "return { VENUES = 'pub', OPEN = 9, ITEMS = { 'ale', { ITEM = 'pie', STOCK = 5, MARKUP = 2 } } }";
    let shop = clean("Shops/bar.ulshop", shop).shops.remove(0);
    let lines: Vec<_> = shop.lines.iter().map(|line| (line.item.as_str(), line.stock)).collect();
    assert_eq!((shop.name.as_str(), &lines[..]), ("bar", &[("ale", None), ("pie", Some(5))][..]));

    let item = "\u{feff}# A note\r\nname : Pâté: coarse\r\nWeight: 3\r\n\r\nPIECE:  Product\\Tin \r\nPrice: 2\r\n";
    let item = clean("Items/pate.ulitem", item).items.remove(0);
    assert_eq!((item.id.as_str(), item.name.as_str()), ("pate", "Pâté: coarse"));
    assert_eq!((item.piece.as_deref(), item.price), (Some("Product/Tin"), Some(2.0)));
    assert_eq!(item.origin.to_string(), "mod/Items/pate.ulitem:5:9");

    let objects = clean("Items/room_objects.json", r#"{"Product/Mug": "mug",}"#).room_objects;
    assert_eq!(objects, [("Product/Mug".into(), "mug".into())]);
}

#[test]
fn a_price_is_right_or_refused() {
    for (text, price) in [("1,50", 1.5), ("£3", 3.0), ("2,5 €", 2.5), ("$0.75", 0.75), ("1500", 1500.0)] {
        assert_eq!(clean("Items/a.ulitem", &format!("Price: {text}")).items[0].price, Some(price));
    }
    let problems = |text: &str| problems_of("Items/a.ulitem", text);
    let refused = ["Price: §1,500", "Price: §1.234,50", "Price: §50p", "Price: §50¢", "Price: §-1", "Price: §nan"];
    check(Error, &refused.map(|text| (text, "`Price` should be a number")), problems);
    check(Warning, &[("§Price = 3", "`Key: value`"), ("Price: 1\n§price: 2", "twice")], problems);
}

#[test]
fn an_accent_is_the_same_however_it_is_encoded() {
    let item = clean("Items/cafe\u{301}.ulitem", "Piece: Cre\u{300}me").items.remove(0);
    assert_eq!((item.id.as_str(), item.piece.as_deref()), ("caf\u{e9}", Some("Cr\u{e8}me")));
}
