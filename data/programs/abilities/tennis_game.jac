node Rally {
    has server_won: bool;

    """Give the point to the umpire's server count if the server won this rally, and otherwise to the receiver count."""
    can award with Umpire entry {
        if self.server_won {
            visitor.server += 1;
        } else {
            visitor.receiver += 1;
        }
    }
}

node Point(Rally) {
    """Print the umpire's call for the current counts. A player with at least 4 points and a lead of 2 or more has won: print "game server" or "game receiver" and end the walk. Otherwise, once both have at least 3 points, print "deuce" if they are level, else "advantage server" or "advantage receiver". Before that, 0 to 3 points are called love, 15, 30 and 40: print "CALL all" when level, else the server's call, a hyphen and the receiver's. Unless the game is won, send the umpire to the next point."""
    can call_score with Umpire entry {
        (ours, theirs) = (visitor.server, visitor.receiver);
        leader = "server" if max(ours, theirs) == ours else "receiver";
        if max(ours, theirs) >= 4 and abs(ours - theirs) >= 2 {
            print("game", leader);
            disengage;
        }
        calls = ["love", "15", "30", "40"];
        if min(ours, theirs) >= 3 {
            if ours == theirs {
                print("deuce");
            } else {
                print("advantage", leader);
            }
        } elif ours == theirs {
            print(calls[ours], "all");
        } else {
            print(f"{calls[ours]}-{calls[theirs]}");
        }
        visit [-->];
    }
}

walker Umpire {
    has server: int = 0;
    has receiver: int = 0;
}

"""Build a chain with one Point node per letter, in order, where "S" means that the server won it, and spawn a new Umpire on the first. There is at least one letter."""
def play_out(letters: str) {
    points = [Point(server_won=letter == "S") for letter in letters];
    for (earlier, later) in zip(points, points[1:]) {
        earlier ++> later;
    }
    points[0] spawn Umpire();
}

with entry {
    play_out("SRSSS");
    # >>>HIDDEN
    play_out("RRRRS");
    play_out("SSRRRSSRRSRRSS");
    play_out("RSSSRS");
    play_out("R");
    # <<<HIDDEN
}
