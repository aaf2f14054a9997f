"""What the model is shown. The problem comes last, so the state of the rest is kept."""

from collections.abc import Sequence

from vfr_fast.models import Message

_REASON = (
    'Solve the problem step by step. End with a line of the form "The answer is: ...". Be brief.'
)
_REASONED = (
    (
        "A ferry carries 18 cars on each trip. It makes 4 trips in the morning and 3 more trips "
        "than that in the afternoon. How many cars does it carry in the day?",
        "In the afternoon it makes 4 + 3 = 7 trips.\n"
        "In the day it makes 4 + 7 = 11 trips.\n"
        "So it carries 11 * 18 = 198 cars.\n"
        "The answer is: 198",
    ),
    (
        "Imre has $20 and wants 3 plants at $7 each. Can he afford them?",
        "The plants cost 3 * 7 = $21.\nThat is more than his $20.\nThe answer is: no",
    ),
)

_CALCULATE = (
    "Solve the problem with a short Python program, one step on each line. "
    "Use only numbers from the problem. The last line sets answer."
)
_CALCULATED = (
    (
        "A ferry carries 18 cars on each trip. It makes 4 trips in the morning and 3 more trips "
        "than that in the afternoon. How many cars does it carry in the day?",
        "cars_per_trip = 18\n"
        "morning_trips = 4\n"
        "afternoon_trips = morning_trips + 3\n"
        "total_trips = morning_trips + afternoon_trips\n"
        "total_cars = total_trips * cars_per_trip\n"
        "answer = total_cars",
    ),
    (
        "Odile buys a lamp priced at $80 with a 15% discount, and two bulbs at $3.50 each. She "
        "pays with $100. How much change does she get?",
        "lamp_price = 80\n"
        "discount = lamp_price * 15 / 100\n"
        "bulbs_cost = 2 * 3.50\n"
        "total_cost = lamp_price - discount + bulbs_cost\n"
        "change = 100 - total_cost\n"
        "answer = change",
    ),
    (
        "A potter made 5 dozen mugs. A third of them cracked, and she gave away half of the rest. "
        "She packs what is left in boxes of four. How many boxes does she fill?",
        "mugs_made = 5 * 12\n"
        "mugs_cracked = mugs_made / 3\n"
        "mugs_whole = mugs_made - mugs_cracked\n"
        "mugs_given = mugs_whole / 2\n"
        "mugs_left = mugs_whole - mugs_given\n"
        "boxes = mugs_left / 4\n"
        "answer = boxes",
    ),
    (
        "Tariq rows for 45 minutes every day, and Wen rows twice as long. How many more hours does "
        "Wen row than Tariq in 4 weeks?",
        "tariq_minutes_per_day = 45\n"
        "wen_minutes_per_day = 2 * tariq_minutes_per_day\n"
        "days = 4 * 7\n"
        "extra_minutes = (wen_minutes_per_day - tariq_minutes_per_day) * days\n"
        "extra_hours = extra_minutes / 60\n"
        "answer = extra_hours",
    ),
)


def calculation_prompt(text: str) -> list[Message]:
    return _prompt(_CALCULATE, _CALCULATED, text)


def reasoning_prompt(text: str) -> list[Message]:
    return _prompt(_REASON, _REASONED, text)


def _prompt(instruction: str, examples: Sequence[tuple[str, str]], text: str) -> list[Message]:
    messages = [Message("system", instruction)]
    for problem, reply in examples:
        messages += [Message("user", problem), Message("assistant", reply)]
    return [*messages, Message("user", " ".join(text.split()))]
