"""Slow, obvious twins of the kernels. They import nothing from the package."""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache


@cache
def feedback(guess, answer):
    colours = ["2" if g == a else "0" for g, a in zip(guess, answer, strict=True)]
    spare = Counter(a for a, colour in zip(answer, colours, strict=True) if colour == "0")
    for place, letter in enumerate(guess):
        if colours[place] == "0" and spare[letter]:
            colours[place] = "1"
            spare[letter] -= 1
    return "".join(colours)


@cache
def still_legal(words, guess, pattern, mode):
    if mode == "normal":
        return words
    if mode == "strict":
        return tuple(word for word in words if feedback(guess, word) == pattern)
    shown = Counter(letter for letter, colour in zip(guess, pattern, strict=True) if colour != "0")
    greens = [place for place, colour in enumerate(pattern) if colour == "2"]
    return tuple(w for w in words if not shown - Counter(w) and all(w[p] == guess[p] for p in greens))


class Wordle:
    def __init__(self, guesses, weights, mode):
        self.guesses, self.mode = tuple(sorted(guesses)), mode
        self.weights = {word: weight for word, weight in sorted(weights.items()) if weight > 0}
        self.answers = tuple(self.weights)
        self.least_cost = cache(self._least_cost)

    def mass(self, answers):
        return sum(self.weights[answer] for answer in answers)

    def branches(self, guess, answers, legal=()):
        groups = defaultdict(list)
        for answer in answers:
            groups[feedback(guess, answer)].append(answer)
        return [(tuple(group), still_legal(legal, guess, p, self.mode)) for p, group in groups.items()]

    def entropy(self, guess, answers):
        shares = [self.mass(group) / self.mass(answers) for group, _ in self.branches(guess, answers)]
        return -sum(share * math.log2(share) for share in shares)

    def depth_entropy(self, guess, steps, answers=None, legal=None):
        answers, legal = answers or self.answers, legal or self.guesses
        bits = self.entropy(guess, answers)
        for group, left in self.branches(guess, answers, legal) if steps > 1 else ():
            if len(group) > 1:
                best = max(self.depth_entropy(reply, steps - 1, group, left) for reply in left)
                bits += self.mass(group) / self.mass(answers) * best
        return bits

    def greedy_game(self, opener, answer):
        fixed = opener.split()
        played, answers, legal = [fixed.pop(0)], self.answers, self.guesses
        while played[-1] != answer:
            pattern = feedback(played[-1], answer)
            answers = [word for word in answers if feedback(played[-1], word) == pattern]
            legal = still_legal(legal, played[-1], pattern, self.mode)
            bits = {word: self.entropy(word, answers) for word in legal}
            tied = [word for word in legal if bits[word] >= max(bits.values()) - 1e-9]
            chosen = min(tied, key=lambda w: (-self.weights[w] if w in answers else 0, w))
            played.append(fixed.pop(0) if fixed else chosen)
        return played

    def cost(self, guess, turns, answers=None, legal=None):
        """The least sum of weight times turns, by trying everything."""
        answers, legal = answers or self.answers, legal or self.guesses
        rest = [(group, left) for group, left in self.branches(guess, answers, legal) if group != (guess,)]
        return self.mass(answers) + sum(self.least_cost(group, left, turns - 1) for group, left in rest)

    def _least_cost(self, answers, legal, turns):
        if turns and len(answers) == 1:
            return self.mass(answers)
        return min(self.cost(guess, turns, answers, legal) for guess in legal) if turns else math.inf

    def opening_groups(self, words):
        groups = defaultdict(list)
        for answer in self.answers:
            groups[tuple(feedback(word, answer) for word in words)].append(answer)
        return list(groups.values())

    def opening_cost(self, words, turns):
        """The least cost when these words are played first, whatever their feedback."""
        total = 0
        for group in self.opening_groups(words):
            if group[0] in words:
                turn = words.index(group[0]) + 1
                total += self.mass(group) * turn if turn <= turns else math.inf
            else:
                rest = self.least_cost(tuple(group), self.guesses, max(turns - len(words), 0))
                total += self.mass(group) * len(words) + rest
        return total

    def fewest_turns(self, opener):
        """In which every game can be won."""

        @cache
        def fits(answers, legal, turns):
            return len(answers) <= turns or (
                turns > 1 and any(after(g, answers, legal, turns) for g in legal)
            )

        def after(guess, answers, legal, turns):
            rest = self.branches(guess, answers, legal)
            return all(group == (guess,) or fits(group, left, turns - 1) for group, left in rest)

        return next(turns for turns in itertools.count(1) if after(opener, self.answers, self.guesses, turns))


class SeveralBoards:
    """The strategy of docs/several-boards.md. A board is its possible answers, heaviest first."""

    def __init__(self, wordle, shortlist, truths):
        self.wordle, self.weights, self.shortlist, self.most_truths = (
            wordle,
            wordle.weights,
            shortlist,
            truths,
        )
        self.full_board = tuple(sorted(wordle.answers, key=lambda word: -wordle.weights[word]))

    def share(self, word, board):
        return self.weights[word] / self.wordle.mass(board) if word in board else 0

    def after(self, guess, boards):
        """`boards` are pairs of a board and its answer."""
        return [
            (tuple(word for word in board if feedback(guess, word) == feedback(guess, answer)), answer)
            for board, answer in boards
            if answer != guess
        ]

    def truths(self, boards):
        """Pairs of an answer for each board, and their chance."""
        if math.prod(map(len, boards)) <= self.most_truths:
            distinct = [truth for truth in itertools.product(*boards) if len(set(truth)) == len(truth)]
            odds = [math.prod(self.weights[word] for word in truth) for truth in distinct]
            return [(truth, odd / sum(odds)) for truth, odd in zip(distinct, odds, strict=True)]

        def word_at(board, point):
            passed = itertools.accumulate(self.share(word, board) for word in board)
            return next(word for word, total in zip(board, passed, strict=True) if total > point)

        steps = [math.sqrt(prime) for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)]
        return [
            (
                [word_at(b, (n + 0.5) * step % 1) for b, step in zip(boards, steps, strict=False)],
                1 / self.most_truths,
            )
            for n in range(self.most_truths)
        ]

    def solve_chance(self, guess, boards, truths):
        if math.prod(map(len, boards)) <= self.most_truths:
            return sum(chance for truth, chance in truths if guess in truth)
        return min(sum(self.share(guess, board) for board in boards), 1)

    def rough_misses(self, guess, boards):
        all_hidden, crowding = 1, 0
        for board in boards:
            sample, seen = board[:: math.ceil(len(board) / 255)], Counter()
            hidden = self.share(guess, board) if len(boards) > 1 else 0
            for word, weight in zip(sample, self.shares(sample), strict=True):
                rivals = seen[feedback(guess, word)]
                hidden += weight * (rivals > 0)
                crowding += weight * rivals / (rivals + 4)
                seen[feedback(guess, word)] += 1
            all_hidden *= hidden
        return 1.2 * all_hidden + 0.9 * crowding / math.sqrt(len(boards))

    def shares(self, board):
        mass = self.wordle.mass(board)
        return [self.weights[word] / mass for word in board]

    def misses_after(self, guess, boards):
        boards = self.after(guess, boards)
        if known := [answer for board, answer in boards if len(board) == 1]:
            return self.misses_after(known[0], boards)
        if not boards:
            return 0
        best, *others = sorted((self.share(board[0], board) for board, _ in boards), reverse=True)
        own_bits, other_bits = max(-math.log2(best) - 1, 0), -sum(map(math.log2, others))
        per_bit = 0.3 / math.sqrt(len(boards)) * min(8 / len(boards), 1)
        return 1 - best + 0.1 * own_bits + per_bit * other_bits

    def choices(self, boards):
        """Pairs of a guess and its misses, best first."""
        truths, known = self.truths(boards), [board[0] for board in boards if len(board) == 1]
        missing = {g: 1 - self.solve_chance(g, boards, truths) for g in sorted(known) or self.wordle.guesses}
        rough = {guess: chance + self.rough_misses(guess, boards) for guess, chance in missing.items()}
        misses = {}
        for guess in sorted(rough, key=lambda guess: round(rough[guess], 9))[: len(known) or self.shortlist]:
            later = sum(p * self.misses_after(guess, list(zip(boards, t, strict=True))) for t, p in truths)
            misses[guess] = 0.9 * (missing[guess] + later) + 0.1 * rough[guess]
        return sorted(misses.items(), key=lambda pair: round(pair[1], 9))

    def game(self, opening, answers):
        played, boards = [], [(self.full_board, answer) for answer in answers]
        while boards:
            known = [answer for board, answer in boards if len(board) == 1]
            in_order = sorted((b for b, _ in boards), key=lambda b: [self.full_board.index(w) for w in b])
            played.append((opening[len(played) :] or known or self.choices(in_order)[0])[0])
            boards = self.after(played[-1], boards)
        return played


def playable(words, sides):
    side_of = {letter: side for side in sides for letter in side}
    spelled = [word for word in words if len(word) >= 3 and set(word) <= set(side_of)]
    return sorted(w for w in spelled if all(side_of[a] != side_of[b] for a, b in itertools.pairwise(w)))


def fewest_word_chains(words, sides, max_words, played=()):
    usable, chains = playable(words, sides), [list(played)]
    for _ in range(max_words):
        chains = [
            [*chain, word] for chain in chains for word in usable if not chain or chain[-1][-1] == word[0]
        ]
        if complete := [chain for chain in chains if set("".join(chain)) == set("".join(sides))]:
            return complete
    return []


def chains_of_length(words, sides, length, played=()):
    """Those that win with their last word, and not before."""
    usable, chains, letters = playable(words, sides), [list(played)], set("".join(sides))
    for _ in range(length - len(played)):
        going_on = [chain for chain in chains if set("".join(chain)) != letters]
        chains = [[*c, word] for c in going_on for word in usable if not c or c[-1][-1] == word[0]]
    return [chain for chain in chains if set("".join(chain)) == letters]


def difficulty(chains, rated):
    """`rated` has each word's confidence and Zipf frequency."""
    eases = [
        math.prod(rated[word][0] for word in chain)
        / 10 ** sum(max(6 - rated[word][1], 0) + len(word) / 4 for word in chain)
        for chain in chains
    ]
    return -math.log10(sum(eases))


def is_inflected(word, zipf):
    if len(word) < 4 or word.endswith("ss") or not word.endswith(("s", "ed")):
        return False
    if word.endswith(("us", "is", "os", "eed")) and zipf(word[:-1]) <= max(zipf(word) - 0.5, 0):
        return False
    stems = [word[:-1]]
    if word.endswith(("ies", "ied")):
        stems.append(word[:-3] + "y")
    elif word.endswith(("es", "ed")):
        stems += [word[:-2], *[word[:-3]] * (word[-1] == "d" and word[-3] == word[-4])]
    changes = [("ves", "f"), ("ves", "fe"), ("ses", "sis"), ("cked", "c")]
    stems += [word.removesuffix(end) + bare for end, bare in changes if word.endswith(end)]
    stem = max(map(zipf, stems))
    if zipf(word) >= 3 and stem < zipf(word) - 1.7:
        return False
    if word.endswith("ed"):
        return max(zipf(word + "s"), zipf(word + "ding")) <= max(zipf(word) - 1.3, 0)
    return stem >= zipf(word) or zipf(word + "es") <= max(stem - 0.5, 0)
