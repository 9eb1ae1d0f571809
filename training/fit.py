"""Fine-tunes the scorer: fit.py EXAMPLES.json OUTPUT_FOLDER. train.ts makes the examples and runs this."""

import json
import random
import sys
import time

import torch
from torch.nn import functional as F

from export import export
from network import Encoder, Reader, earlier_rows

# Of MiniLM's six. With all of them, an hour of speech would take too long in WASM.
LAYERS = 4
STEPS = 2000
RATE = {"encoder": 1.2e-4, "reader": 1.5e-3}
# The same as in src/extract/encoder.ts.
WINDOW = 128
WINDOWS_A_STEP = 6
CLS, SEP, MASK = 101, 102, 103
MARKS = {999, 1010, 1012, 1029}
# Of the steps, those on real meetings; of those, the ones placed on a labelled item, which are otherwise too rare.
REAL_SHARE = 0.42
ON_ITEM_SHARE = 0.6
# In the order of MOVES. Rare moves count for more, or their scores would never leave the floor.
MOVE_WEIGHTS = torch.tensor([2, 1, 1, 1, 1, 1, 0.7, 1, 1, 1])
POSITIVE_WEIGHTS = torch.tensor([1, 1.5, 1.5, 1.5, 5, 5, 2, 1, 1, 1])


def pick(calls, recorded):
    """A meeting and the sentence to start from."""
    real = recorded and random.random() < REAL_SHARE
    sentences = random.choice(recorded if real else calls)
    labelled = [index for index, sentence in enumerate(sentences) if sentence["items"]]
    if real and labelled and random.random() < ON_ITEM_SHARE:
        return sentences, max(0, random.choice(labelled) - random.randrange(45))
    return sentences, min(max(0, random.randrange(-25, len(sentences) - 25)), max(0, len(sentences) - 40))


def pack(sentences):
    """Fills a step's windows with whole sentences. A token is (id, side, sentence, salient)."""
    unpunctuated = random.random() < 0.12
    flip = random.randrange(2)
    windows, used = [], []
    for sentence in sentences:
        side = (sentence["floor"] + flip) % 2
        tokens = [
            (MASK if random.random() < 0.06 else piece, side, len(used), salient)
            for piece, salient in zip(sentence["ids"], sentence["salient"])
            if not (unpunctuated and piece in MARKS)
        ][: WINDOW - 2] + [(SEP, side, len(used), -1)]
        if not windows or len(windows[-1]) + len(tokens) > WINDOW:
            if len(windows) == WINDOWS_A_STEP:
                break
            windows.append([(CLS, 0, -1, -1)])
        windows[-1] += tokens
        used.append(sentence)
    padded = [window + [(0, 0, -1, -1)] * (WINDOW - len(window)) for window in windows]
    return used, torch.tensor(padded).unbind(2)


def known_loss(logits, targets, **weights):
    losses = F.binary_cross_entropy_with_logits(logits, targets.clamp(min=0).float(), reduction="none", **weights)
    return (losses * (targets >= 0)).sum()


def link_targets(used):
    return torch.tensor(
        [
            [
                int(bool(set(one["items"]) & set(used[other]["items"])))
                if back < index and one["items"] and used[other]["items"]
                else -1
                for back, other in enumerate(row)
            ]
            for index, (one, row) in enumerate(zip(used, earlier_rows(len(used)).tolist()))
        ]
    )


def loss_on(encoder, reader, sentences):
    used, (ids, sides, owners, salient) = pack(sentences)
    pooling = F.normalize((owners.reshape(1, -1) == torch.arange(len(used))[:, None]).float(), p=1)
    with torch.autocast("cpu", torch.bfloat16):
        vectors, salience = encoder(ids, sides, pooling, (ids > 0)[:, None, None])
    moves, links = reader(vectors.float(), torch.tensor([one["features"] for one in used]))
    targets = torch.tensor([one["targets"] for one in used])
    return (
        known_loss(moves, targets, weight=MOVE_WEIGHTS, pos_weight=POSITIVE_WEIGHTS)
        + 0.6 * known_loss(links, link_targets(used))
        + 0.4 * known_loss(salience.float(), salient.reshape(-1))
    ) / 64


def fit(calls, recorded):
    first = calls[0][0]
    encoder, reader = Encoder(LAYERS), Reader(len(first["features"]), len(first["targets"]))
    torch.nn.init.constant_(reader.moves.bias[:7], -3)
    both = torch.nn.ModuleList([encoder, reader]).train()
    pretrained = [*encoder.layers.parameters(), encoder.embeddings.token_type_embeddings.weight]
    fresh = [*reader.parameters(), *encoder.salience.parameters()]
    optimiser = torch.optim.AdamW(
        [{"params": pretrained, "lr": RATE["encoder"]}, {"params": fresh, "lr": RATE["reader"]}], fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 60, 1 - step / STEPS))
    started, total = time.time(), 0
    for step in range(1, STEPS + 1):
        sentences, start = pick(calls, recorded)
        loss = loss_on(encoder, reader, sentences[start:])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(pretrained + fresh, 2, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        total += loss.item()
        if step % 50 == 0:
            print(f"step {step} of {STEPS}: loss {total / 50:.3f}, {time.time() - started:.0f} s", flush=True)
            total = 0
    return both.eval()


if __name__ == "__main__":
    random.seed(0)
    torch.manual_seed(0)
    with open(sys.argv[1], encoding="utf8") as file:
        calls, recorded = json.load(file)
    export(*fit(calls, recorded), len(calls[0][0]["features"]), sys.argv[2])
