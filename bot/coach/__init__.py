"""Exact odds and the grading of moves, from what a player can see. docs/coach.md has the method."""

from bot.coach.advice import TOLERANCE, Advice, Grade, advise, grade
from bot.coach.decision import Decision, decisions
from bot.coach.expectation import odds

__all__ = ["TOLERANCE", "Advice", "Decision", "Grade", "advise", "decisions", "grade", "odds"]
