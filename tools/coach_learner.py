"""A learner who remembers a hand after two corrections: `python -m tools.coach_learner`."""

import statistics
from collections import Counter

from bot.coach import advise, decisions
from bot.coach.chart import CELLS, cell_of
from bot.coach.practice import TO_MASTER, Answer, Hands, Progress, lesson
from bot.game import Rules
from tests.support.decisions import by_the_chart, rounds

CORRECTIONS = 2
RULES = Rules()


def worst_move(decision):
    values = advise(decision, can_pay=True).values
    return min(values, key=values.get)


def hands_of_practice(user, hands=Hands.ALL):
    """Until all is mastered. The learner starts by getting every hand wrong."""
    corrected = Counter()
    screen = lesson(Progress(user, 0, 0, 0, {}), hands, RULES)
    while screen.mastered < screen.topics:
        decision = screen.question.decision(RULES)
        cell = cell_of(decision.hand, decision.upcard)
        move = (by_the_chart if corrected[cell] == CORRECTIONS else worst_move)(decision)
        answer = Answer(screen.question, move, screen.progress.answered)
        screen = lesson(screen.progress, hands, RULES, answer)
        corrected[cell] += screen.verdict[0].mistake
    return screen.progress.answered


def rounds_of_real_play(seed):
    """Until each cell has come up as often as that takes, with a review after every round."""
    needed = Counter(dict.fromkeys(CELLS, CORRECTIONS + TO_MASTER))
    played, dealt = 0, rounds(RULES, by_the_chart, seed=seed)
    while needed:
        faced = [decision for _, decision in decisions(next(dealt)) if not decision.is_insurance]
        needed -= Counter(cell_of(decision.hand, decision.upcard) for decision in faced)
        played += 1
    return played


def main():
    for name, count in [("practice hands", hands_of_practice), ("rounds", rounds_of_real_play)]:
        counts = [count(seed) for seed in range(9)]
        print(f"{name}: median {statistics.median(counts):,}, {min(counts):,} to {max(counts):,}")


if __name__ == "__main__":
    main()
