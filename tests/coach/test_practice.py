import pytest

from bot.coach.chart import cell_of
from bot.coach.practice import Answer, Hands, Progress, Question, lesson, mistake_drill
from bot.game import Move, Rules
from tests.support.decisions import by_the_chart
from tests.support.stacking import cards
from tools.coach_learner import RULES, hands_of_practice, worst_move

NEW = Progress(1, 0, 0, 0, {})


def answered(screen, choose):
    move = choose(screen.question.decision(screen.rules))
    answer = Answer(screen.question, move, screen.progress.answered)
    return lesson(screen.progress, screen.hands, screen.rules, answer)


def cell(screen):
    return cell_of(screen.question.hand, screen.question.upcard)


def test_a_learner_who_needs_two_corrections_masters_the_chart_with_hardly_a_spare_hand():
    assert 4 * 300 <= hands_of_practice(1) <= 1230


@pytest.mark.parametrize(("hands", "topics"), [("hard", 120), ("soft", 80), ("pairs", 100)])
def test_a_kind_of_hand_is_asked_alone_and_whole_and_goes_on_once_mastered(hands, topics):
    screen, asked = lesson(NEW, Hands(hands), RULES), []
    for _ in range(2 * topics + 15):
        asked.append(cell(screen))
        assert len({*screen.question.hand, screen.question.upcard}) == 3
        screen = answered(screen, by_the_chart)
    assert ({each.kind for each in asked}, len(set(asked))) == ({hands}, topics)
    assert (screen.mastered, screen.topics, screen.progress.streak) == (topics, topics, len(asked))


@pytest.mark.parametrize(("choose", "between"), [(worst_move, 3), (by_the_chart, 12)])
def test_a_missed_hand_comes_back_sooner(choose, between):
    first = lesson(NEW, Hands.ALL, RULES)
    screen, asked = answered(first, choose), []
    while cell(screen) != cell(first):
        asked.append(cell(screen))
        screen = answered(screen, by_the_chart)
    assert len(asked) == between


def twice(question, move, rules=RULES):
    progress = NEW
    for n in range(2):
        progress = lesson(progress, Hands.ALL, rules, Answer(question, move, n)).progress
    return progress


def test_a_wrong_answer_ends_the_streak_and_the_mastery():
    eleven = Question(cards("6 5"), *cards("6"))
    screen = lesson(twice(eleven, Move.DOUBLE), Hands.ALL, RULES, Answer(eleven, Move.STAND, 2))
    assert (screen.mastered, screen.progress.streak, screen.progress.best_streak) == (0, 0, 2)


def test_other_rules_undo_the_mastery_of_just_the_hands_that_they_change():
    hits = Rules(hits_soft_17=True)
    changed = twice(Question(cards("6 5"), *cards("A")), Move.HIT)
    same = twice(Question(cards("6 5"), *cards("6")), Move.DOUBLE)
    assert [lesson(changed, Hands.ALL, rules).mastered for rules in (RULES, hits)] == [1, 0]
    assert lesson(same, Hands.ALL, hits).mastered == 1


def test_mistakes_are_asked_with_their_very_cards_until_they_are_learned():
    questions = {Question(cards("A 2 5"), *cards("3")), Question(cards("K 9"), *cards("A"), True)}
    drills = dict(mistake_drill(question.decision(RULES)) for question in questions)
    screen, asked = lesson(NEW._replace(drills=drills), Hands.MISTAKES, RULES), []
    while screen.question:
        asked.append(screen.question)
        screen = answered(screen, by_the_chart)
    assert (set(asked), len(asked), screen.mastered) == (questions, 4, 2)
    assert lesson(screen.progress, Hands.ALL, RULES).mastered == 0
