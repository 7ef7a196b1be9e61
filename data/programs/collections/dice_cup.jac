import from collections { Counter }

"""Return the highest die minus the lowest."""
def spread(dice: list[int]) -> int {
    return max(dice) - min(dice);
}

"""Return the dice that do not show the given face, in their order."""
def without_face(dice: list[int], face: int) -> list[int] {
    return [die for die in dice if die != face];
}

"""Score five dice by the first rule that fits: five alike score 50; four alike score the sum of all the dice plus 10; three of one face and two of another score 25; five consecutive faces score 40; four consecutive faces among the dice score 30. Otherwise the score is the sum of the dice that show the most frequent face, taking the higher face when two are equally frequent."""
def score_roll(dice: list[int]) -> int {
    tally = Counter(dice);
    shape = sorted(tally.values());
    if shape == [5] {
        return 50;
    } elif shape == [1, 4] {
        return sum(dice) + 10;
    } elif shape == [2, 3] {
        return 25;
    }
    for (length, points) in [(5, 40), (4, 30)] {
        for low in tally {
            if all([low + step in tally for step in range(length)]) {
                return points;
            }
        }
    }
    (count, face) = max([(n, f) for (f, n) in tally.items()]);
    return count * face;
}

with entry {
    roll = [3, 5, 3, 5, 3];
    print(spread(roll), without_face(roll, 3), score_roll(roll));
    # >>>HIDDEN
    for dice in [[4, 4, 4, 4, 4], [2, 6, 2, 2, 2], [6, 2, 4, 3, 5], [1, 3, 4, 5, 6], [2, 1, 2, 4, 3], [2, 2, 5, 5, 1], [1, 2, 3, 5, 6], [1, 6, 1, 4, 1], [6, 6, 1, 1, 6]] {
        print(spread(dice), without_face(dice, dice[0]), score_roll(dice));
    }
    # <<<HIDDEN
}
