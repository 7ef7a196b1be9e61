obj ArtPrize {
    has ballots: list[list[str]];

    """Return a sorted list of all the distinct paintings named on any ballot."""
    def entries -> list[str] {
        return sorted({painting for ballot in self.ballots for painting in ballot});
    }

    """Return the number of ballots."""
    def turnout -> int {
        return len(self.ballots);
    }

    """Hold an instant runoff among all the entries. In each round every ballot counts for its first painting still in the race, or for none if it has none left. A painting with more than half of the votes counted in that round wins: return it with its votes and that total, such as "Irises 3/5". Otherwise the painting with the fewest votes leaves, the alphabetically first on a tie; print a line such as "out: Scream", and hold another round."""
    def runoff -> str {
        racing = self.entries();
        while True {
            votes = {painting: 0 for painting in racing};
            for ballot in self.ballots {
                for choice in ballot {
                    if choice in votes {
                        votes[choice] += 1;
                        break;
                    }
                }
            }
            counted = sum(votes.values());
            for (painting, count) in votes.items() {
                if count * 2 > counted {
                    return f"{painting} {count}/{counted}";
                }
            }
            loser = min(racing, key=votes.get);
            print(f"out: {loser}");
            racing.remove(loser);
        }
    }
}

with entry {
    prize = ArtPrize(ballots=[["Kiss"], ["Wave", "Kiss"], ["Dance", "Wave"]]);
    print(prize.entries(), prize.turnout());
    print(prize.runoff());
    # >>>HIDDEN
    for ballots in [[["Oak"], ["Oak", "Elm"], ["Elm"], []], [["Sea", "Fog"], ["Sea"], ["Hay", "Ice"], ["Hay", "Sea"], ["Ice", "Fog", "Hay"], ["Sun"], ["Sea"], ["Hay"]], [["B"], ["A"]]] {
        p = ArtPrize(ballots=ballots);
        print(p.turnout(), p.entries(), p.runoff());
    }
    # <<<HIDDEN
}
