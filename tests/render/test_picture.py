import io
import random
from dataclasses import replace
from itertools import combinations, product

import pytest
from PIL import Image

from bot.casino.settings import Settings
from bot.casino.table import Player
from bot.game import DECK, Outcome, Rules
from bot.game.rules import NATURAL_ODDS
from bot.render.picture import cards, draw, fan, layout, lettering, seats, warm_up
from bot.render.picture.names import drawable_name
from bot.render.view import HandView, SeatView, Stage, Total
from tests.render.scenes import (
    EMPTY,
    LONG,
    NAMES,
    SCENES,
    busy_table,
    hand,
    seat,
    table,
    total,
    turn,
)

UNDRAWABLE = (
    "山田太郎",
    "Alice 🎲",
    "مرحبا",
    "שלום",
    "नमस्ते",
    "𝓐𝓵𝓲𝓬𝓮",
    "",
    "  \n",
    "\u200b",
    "\u3164",
    "\u2800",
    "\u202eecilA",
    "Z\u0351\u036b\u0343a\u0336\u0321",
    "\ud800",
)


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

    most_hands, acting = chance.randint(1, 4), chance.randrange(7)
    return replace(
        EMPTY,
        stage=chance.choice(list(Stage)),
        settings=Settings(Rules(blackjack_pays=chance.choice(list(NATURAL_ODDS)))),
        dealer=tuple(chance.choices((None, *DECK), k=chance.randint(0, 17))),
        dealer_total=chance.choice(
            (None, Total(19, soft=True), Total(21, natural=True), Total(24))
        ),
        seats=tuple(any_seat(n == acting) for n in range(chance.randint(0, 7))),
    )


@pytest.mark.parametrize("name", SCENES)
def test_every_board_is_a_png_of_one_size_and_at_most_40_kib(name):
    png = draw(SCENES[name])
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.size) == ("PNG", (640, 480))
    assert len(png) <= 40 * 1024


def test_full_tables_of_any_names_and_cards_stay_within_40_kib():
    chance = random.Random(1)
    assert max(len(draw(busy_table(chance, 7))) for _ in range(30)) <= 40 * 1024


def test_a_picture_does_not_depend_on_what_was_drawn_before():
    first = draw(turn(3))
    warm_up()
    draw(SCENES["result-3"])
    assert draw(turn(3)) == first


@pytest.mark.parametrize("size", cards.SIZES, ids=lambda size: str(size.width))
def test_every_card_differs_from_every_other_in_the_corner_that_stays_in_view(size):
    corners = {
        cards.face(card, size)[: size.corner_height, : size.strip].tobytes()
        for card in (*DECK, None)
    }
    assert len(corners) == len(DECK) + 1


@pytest.mark.parametrize("shape", [(1,), (4, 1), (4, 4, 2), (3, 4, 3), (1, 1, 1, 4, 1, 1, 1)])
def test_up_to_ten_hands_of_eight_cards_keep_ranks_and_suits_of_10_px_in_discord(
    shape, monkeypatch
):
    fans = []
    monkeypatch.setattr(
        seats, "draw_fan", lambda _, held, box: fans.append(fan.spread(len(held), box))
    )
    draw(table(*(seat("Alice", *[hand(LONG)] * count) for count in shape)))
    assert len(fans) == sum(shape)
    for size, places in fans:
        assert min(size.letter, size.pip) * 400 / layout.WIDTH >= 10
        for (x, y), (later_x, later_y) in combinations(places, 2):
            assert later_x - x >= size.strip or later_y - y >= size.corner_height


def test_however_the_seats_split_each_has_its_own_place_on_the_table():
    held = [seat("Alice", *[hand("8 8")] * count) for count in range(1, 5)]
    for count in range(1, 8):
        for players in product(held if count < 6 else held[::3], repeat=count):
            boxes = [panel.box for panel in layout.arrange(players)[1]]
            assert all(box.x > 0 and box.right < layout.WIDTH for box in boxes)
            assert all(a.right < b.x or a.bottom < b.y for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("count", range(1, 8))
def test_seats_stay_where_they_are_as_the_turn_passes(count):
    places = {
        tuple(panel.box for panel in layout.arrange(turn(count, acting).seats)[1])
        for acting in range(count)
    }
    assert len(places) == 1


@pytest.mark.parametrize("name", UNDRAWABLE, ids=ascii)
def test_a_name_that_the_font_cannot_draw_falls_back_to_the_username(name):
    assert draw(table(seat(name, hand("K 9")))) == draw(table(seat("username", hand("K 9"))))


@pytest.mark.parametrize("name", [*NAMES, "Ωμέγα", "**x_X**", "Łukasz!"])
def test_accents_cyrillic_and_greek_are_drawn_as_they_are(name):
    assert drawable_name(name, "username") == name


def test_an_accent_typed_after_its_letter_is_joined_to_it():
    assert drawable_name("Chloe\u0301", "username") == "Chloé"


def test_a_player_with_no_drawable_name_at_all_is_still_named():
    assert drawable_name("山田", "太郎") == "Player"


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
