import io
import random
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image

from bot.casino.players import NOBODY, Player
from bot.casino.settings import Settings
from bot.game import DECK, MAX_SEATS, Outcome, Rules
from bot.game.rules import NATURAL_ODDS
from bot.language import ENGLISH
from bot.render.board.view import HandView, SeatView, Stage, Total
from bot.render.namesakes import told_apart
from bot.render.picture import cards, draw, fan, labels, layout, lettering, seats
from bot.render.picture.canvas import Canvas
from bot.render.picture.drawable_names import drawable_name
from tools.sample_scenes import (
    EMPTY,
    LONG,
    NAMES,
    SCENES,
    busy_table,
    hand,
    insurance,
    lobby,
    result,
    seat,
    splits,
    table,
    total,
    turn,
)

UNDRAWABLE = (
    "山田太郎",
    "🎲🎲",
    "(山田)!",
    "小明2",
    "小明 2",
    "小明a",
    "राम२",
    "\u034f",
    "مرحبا",
    "שלום",
    "नमस्ते",
    "",
    "  \n",
    "\u200b",
    "\u3164",
    "\u2800",
    "\ud800",
)
DECORATED = {
    "Alice 🎲": "Alice",
    "🔥Alice🔥": "Alice",
    "Alice 👩🏽\u200d🚀": "Alice",
    "Alice 🇬🇧": "Alice",
    "Alice ❤\ufe0f": "Alice",
    "Alice (🎲)": "Alice",
    "Al🎲Jo": "Al Jo",
    "Al\u200bice": "Alice",
    "꧁Kim꧂": "Kim",
    "山田太郎 Jo": "Jo",
    "Jo 小明2": "Jo",
    "Aliceツ 2": "Alice 2",
    "Al\u3164ice": "Alice",
    "007\u200b": "007",
    "𝐁𝐨𝐥𝐝": "Bold",
    "𝓐𝓵𝓲𝓬𝓮": "Alice",
    "ℌ𝔞𝔫𝔰": "Hans",
    "Ｗｉｄｅ": "Wide",
    "Ⓑⓞⓑ": "Bob",
    "🅱🅾🅱": "BOB",
    "Z\u0351\u036b\u0343a\u0336\u0321k": "Zak",
}
PHONE = 270 / layout.WIDTH
SEAT_COUNTS = range(1, MAX_SEATS + 1)


def phone_height(view):
    return Image.open(io.BytesIO(draw(view))).height * PHONE


@pytest.fixture
def written(monkeypatch):
    """Draws a view, and gives each text that is lettered on it, with its size."""

    def texts(view, tr=ENGLISH):
        draw(view, tr)  # Caches the felt, whose motto is no part of the game.
        found, line = [], lettering.line
        with monkeypatch.context() as patch:
            patch.setattr(labels, "_set", labels._set.__wrapped__)
            patch.setattr(lettering, "line", lambda *args: found.append(args) or line(*args))
            draw(view, tr)
        return found

    return texts


@pytest.fixture
def fans(monkeypatch):
    found = []
    monkeypatch.setattr(
        seats, "draw_fan", lambda _, held, box: found.append(fan.spread(len(held), box))
    )
    return found


def footprints(tr, view, monkeypatch):
    """The pixels of each name, shield, row of labels and fan of cards among the seats."""
    plan, panels = layout.arrange(view.seats)
    found = []

    def traced(paint):
        def alone(_, *args):
            blank = Canvas(np.zeros((plan.height, layout.WIDTH), np.uint8))
            paint(blank, *args)
            found.append(blank.pixels > 0)

        return alone

    class Table(Canvas):
        def fill(self, *_):
            """Panels lie under everything."""

        def paint(self, *args):
            traced(Canvas.paint)(self, *args)

    with monkeypatch.context() as patch:
        # Shadows may fall on their neighbours.
        patch.setattr(cards, "_shadow", lambda _: np.zeros((1, 1), np.uint16))
        patch.setattr(seats, "draw_fan", traced(seats.draw_fan))
        patch.setattr(seats, "draw_labels", traced(seats.draw_labels))
        patch.setattr(seats.chips, "draw_bet", traced(seats.chips.draw_bet))
        seats.draw_seats(tr, Table(None), plan, panels)
    return found, panels


def any_scene(chance):
    def any_hand(in_play):
        held = tuple(chance.choices(DECK, k=chance.choice((1, 2, 2, 3, 5, 8, 13, 21))))
        stake = chance.randint(10, 2 * 10 ** chance.randint(1, 9))
        outcome = None if in_play else chance.choice((None, *Outcome))
        net = chance.choice((None, 0, stake * 3 // 2, -stake))
        return HandView(held, total(held), stake, in_play, outcome, net)

    def any_seat(to_act):
        count = chance.randint(1, most_hands)
        playing = chance.randrange(count) if to_act else None
        hands = tuple(any_hand(n == playing) for n in range(count))
        noise = "".join(chr(chance.randrange(0x2000)) for _ in range(chance.randint(1, 4)))
        name = chance.choice((noise, "W" * 32, chance.choice(NAMES), chance.choice(UNDRAWABLE)))
        insurance = chance.choice((0, hands[0].stake // 2))
        return SeatView(Player(1, name, "user"), hands, to_act, insurance)

    most_hands, acting = chance.randint(1, 4), chance.randrange(MAX_SEATS)
    return replace(
        EMPTY,
        stage=chance.choice(list(Stage)),
        settings=Settings(Rules(blackjack_pays=chance.choice(list(NATURAL_ODDS)))),
        dealer=tuple(chance.choices((None, *DECK), k=chance.randint(0, 17))),
        dealer_total=chance.choice(
            (None, Total(19, soft=True), Total(21, natural=True), Total(24))
        ),
        seats=tuple(any_seat(n == acting) for n in range(chance.randint(0, MAX_SEATS))),
    )


@pytest.mark.parametrize("name", SCENES)
def test_every_board_is_a_png_of_one_width_and_at_most_48_kib(name):
    png = draw(SCENES[name])
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.width) == ("PNG", 640)
    assert len(png) <= 48 * 1024


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_a_table_keeps_one_height_through_a_round_and_it_suits_a_phone(count):
    shapes = [4] + [1] * (count - 1), [2] * count, [4] * count
    views = [stage(count) for stage in (lobby, insurance, turn, result)]
    (height,) = {phone_height(view) for view in views + [splits(*shape) for shape in shapes]}
    assert height <= (170 if count <= 4 else 200)


@pytest.mark.parametrize("name", SCENES)
def test_nothing_in_a_seat_leaves_its_panel_or_covers_anything_else(tr, name, monkeypatch):
    marks, panels = footprints(tr, SCENES[name], monkeypatch)
    covered = np.zeros_like(marks[0])
    for mark in marks:
        # The tail of a letter, as in "souple", may touch the label below.
        assert np.count_nonzero(covered & mark) <= 4
        covered |= mark
        inside = [mark[box.y : box.bottom, box.x : box.right] for _, box, _ in panels]
        assert max(map(np.count_nonzero, inside)) == np.count_nonzero(mark)


@pytest.mark.parametrize("name", SCENES)
def test_on_a_phone_no_text_is_under_8_px_and_no_figure_is_cut_short(tr, name, written):
    view = SCENES[name]
    assert min(size for _, size in written(view, tr)) * PHONE >= 8
    named_briefly = [
        replace(each, player=Player(n, "ABCDEFGHIJ"[n], "")) for n, each in enumerate(view.seats)
    ]
    texts = [text for text, _ in written(replace(view, seats=tuple(named_briefly)), tr)]
    assert all(text and lettering.ELLIPSIS not in text for text in texts)


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_on_a_phone_hands_of_three_cards_have_ranks_8_px_tall(count, fans):
    for hands in range(1, 5):
        draw(splits(hands, *[1] * (count - 1)))
        draw(splits(*[hands] * count))
    assert min(size.letter for size, _ in fans) * PHONE >= 8


@pytest.mark.parametrize("shape", [(4, 1), (2, 2, 2, 2, 2), (1,) * 10], ids=str)
@pytest.mark.parametrize(
    "state", [{}, {"in_play": True}, {"outcome": Outcome.LOSS, "net": -25_000}], ids=str
)
def test_soft_17_shows_as_soft_with_five_hands_in_a_row(shape, state, written):
    soft = hand("AS 6D", 25_000, **state)
    view = table(*(seat("Alice", *[soft] * count) for count in shape))
    assert [text for text, _ in written(view)].count("soft 17") == sum(shape)


def test_a_list_of_totals_still_marks_the_soft_ones(written):
    assert "soft 17" in dict(written(SCENES["tally-10"]))
    assert "S17" in dict(written(SCENES["tally-result-10"]))


def test_a_split_hand_in_play_shows_its_cards_even_in_a_full_row(written, fans):
    assert "2 of 3" in dict(written(SCENES["split-10"]))
    fans.clear()
    draw(SCENES["split-10"])
    assert len(fans) == 10


@pytest.mark.parametrize("count", [2, 4, 7, 10])
@pytest.mark.parametrize("insured", [0, 50])
@pytest.mark.parametrize(
    "pair",
    [
        (("Sam", "sam_1"), ("Sam", "sam_2")),
        (("Alexander the Great", "alex"), ("Alexander the Great", "sandy")),
        (
            ("Alexander the Great", "alexander_the_1st"),
            ("Alexander the Great", "alexander_the_2nd"),
        ),
        (("W" * 32, "w" * 15 + "a" + "w" * 15), ("W" * 32, "w" * 15 + "b" + "w" * 15)),
        (("Alexander the Great", ""), ("Alexander the Great", "")),
        (("Alexander the Great", "alex"), ("Alexander the Grey", "sandy")),
        (("Jo 🔥", "jo"), ("Jo 🌊", "joanna")),
        (("山田", "yamada"), ("yamada", "other")),
    ],
    ids=ascii,
)
def test_players_whose_names_look_alike_stay_distinct_when_shortened(
    pair, insured, count, monkeypatch
):
    names = [*pair, *((name, "user") for name in NAMES[: count - 2])]
    players = told_apart(Player(n, *name) for n, name in enumerate(names, start=1)).values()
    view = table(*(SeatView(each, (hand("K 9"),), insurance=insured) for each in players))
    plates, nameplates = [], seats.nameplates
    monkeypatch.setattr(
        seats, "nameplates", lambda *args: plates.extend(nameplates(*args)) or plates
    )
    draw(view)
    assert all(plates) and len(set(plates)) == count


@pytest.mark.parametrize(
    ("count", "plates"), [(2, {"Sam (sam_1)", "Sam (sam_2)"}), (10, {"sam_1", "sam_2"})]
)
def test_a_namesake_keeps_the_username_when_there_is_no_room_for_both(count, plates, written):
    sams = told_apart([Player(1, "Sam", "sam_1"), Player(2, "Sam", "sam_2")]).values()
    view = table(*(SeatView(sam, (hand("K 9"),)) for sam in sams), *turn(count).seats[2:])
    assert plates <= set(dict(written(view)))


def test_full_tables_of_any_names_and_cards_stay_within_48_kib():
    chance = random.Random(1)
    assert max(len(draw(busy_table(chance, MAX_SEATS))) for _ in range(30)) <= 48 * 1024


def test_a_picture_does_not_depend_on_what_was_drawn_before():
    first = draw(turn(3))
    for scene in SCENES.values():
        draw(scene)
    assert draw(turn(3)) == first


@pytest.mark.parametrize("size", cards.SIZES, ids=lambda size: str(size.width))
def test_every_card_differs_from_every_other_in_the_corner_that_stays_in_view(size):
    corners = {
        cards.face(card, size)[: size.corner_height, : size.strip].tobytes()
        for card in (*DECK, None)
    }
    assert len(corners) == len(DECK) + 1


@pytest.mark.parametrize("shape", [(1,), (4, 1), (4, 4, 2), (3, 4, 3), (1, 1, 1, 4, 1, 1, 1)])
def test_up_to_ten_hands_of_eight_cards_keep_every_rank_and_suit_in_view(shape, fans):
    draw(table(*(seat("Alice", *[hand(LONG)] * count) for count in shape)))
    assert len(fans) == sum(shape)
    for size, places in fans:
        assert min(size.letter, size.pip) * PHONE >= 5
        for (x, y), (later_x, later_y) in combinations(places, 2):
            assert later_x - x >= size.strip or later_y - y >= size.corner_height


def test_however_the_seats_split_each_has_its_own_place_on_the_table():
    held = [seat("Alice", *[hand("8 8")] * count) for count in range(1, 5)]
    for count in SEAT_COUNTS:
        for players in product(held if count < 6 else held[::3], repeat=count):
            plan, panels = layout.arrange(players)
            boxes = [panel.box for panel in panels]
            assert all(plan.dealer.bottom < box.y < box.bottom < plan.height for box in boxes)
            assert all(box.x > 0 and box.right < layout.WIDTH for box in boxes)
            assert all(a.right < b.x or a.bottom < b.y for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_seats_stay_where_they_are_as_the_turn_passes(count):
    places = {
        tuple(panel.box for panel in layout.arrange(turn(count, acting).seats)[1])
        for acting in range(count)
    }
    assert len(places) == 1


@pytest.mark.parametrize("name", UNDRAWABLE, ids=ascii)
def test_a_name_that_the_font_cannot_draw_falls_back_to_the_username(name):
    assert draw(table(seat(name, hand("K 9")))) == draw(table(seat("username", hand("K 9"))))


@pytest.mark.parametrize(("name", "plain"), DECORATED.items(), ids=ascii)
def test_a_decorated_name_is_drawn_plain(name, plain, written):
    assert plain in dict(written(table(seat(name, hand("K 9")))))


@pytest.mark.parametrize("name", [*NAMES, "Ωμέγα", "**x_X**", "Łukasz!"])
def test_accents_cyrillic_and_greek_are_drawn_as_they_are(name):
    assert drawable_name(name, "username") == name


def test_an_accent_typed_after_its_letter_is_joined_to_it():
    assert drawable_name("Chloe\u0301", "username") == "Chloé"


@pytest.mark.parametrize(
    ("player", "plate"), [(Player(1, "山田", "太郎"), "Player"), (NOBODY, "Someone")]
)
def test_a_player_with_no_drawable_name_at_all_is_still_named(player, plate, written):
    assert plate in dict(written(table(SeatView(player, (hand("K 9"),)))))


def test_a_long_name_is_shortened_to_fit_with_an_ellipsis():
    short = lettering.shortened("Eve the Unbeatable", 19, 100)
    assert short.startswith("Eve the") and short.endswith("…")
    assert lettering.width(short, 19) <= 100


def test_any_scene_can_be_drawn():
    for seed in range(150):
        assert draw(any_scene(random.Random(seed))).startswith(b"\x89PNG"), seed


def test_the_picture_shows_whose_turn_it_is():
    assert len({draw(turn(7, acting)) for acting in range(7)}) == 7


@pytest.mark.parametrize("others", [0, 6])
def test_the_picture_shows_which_split_hand_is_in_play(others):
    rest = [seat("Bob", hand("8 8"), hand("8 8"))] * others
    pictures = {
        draw(table(seat("Alice", *(hand("8 8", in_play=n == at) for n in range(4))), *rest))
        for at in range(4)
    }
    assert len(pictures) == 4


@pytest.mark.parametrize("count", [1, 7])
def test_the_felt_says_what_a_blackjack_pays(count):
    six_to_five = Settings(Rules(blackjack_pays="6:5"))
    assert draw(replace(turn(count), settings=six_to_five)) != draw(turn(count))


def test_every_outcome_and_amount_shows():
    plain = hand("K 9")
    hands = [
        plain,
        replace(plain, stake=101),
        *(replace(plain, outcome=outcome) for outcome in Outcome),
        *(replace(plain, outcome=Outcome.WIN, net=net) for net in (100, 101)),
    ]
    players = [
        *(seat("Alice", each) for each in hands),
        *(seat("Alice", plain, insurance=50, insurance_net=net) for net in (None, 100, -50)),
    ]
    assert len({draw(table(player)) for player in players}) == len(players)
