"""Times rapidfuzz on the transcript and quotes given as JSON on standard input. Prints milliseconds a quote."""

import json
import sys
import time

from rapidfuzz import fuzz, utils

job = json.load(sys.stdin)
transcript = utils.default_process(job["transcript"])


def one_pass() -> float:
    start = time.perf_counter()
    for quote in job["quotes"]:
        fuzz.partial_ratio(utils.default_process(quote), transcript, score_cutoff=90)
    return (time.perf_counter() - start) * 1000 / len(job["quotes"])


print(min(one_pass() for _ in range(2)))
