node Case {
    has tag: str;
}

walker Porter {
    has wanted: str;

    """Visit the cases attached to the root, or report "empty belt" if there are none."""
    can scan with Root entry {
        visit [-->[?:Case]] else {
            report "empty belt";
        }
    }

    """End the walk if this case's tag is the wanted one."""
    can match_tag with Case entry {
        if here.tag == self.wanted {
            disengage;
        }
    }

    """Report this case's tag."""
    can put_back with Case entry {
        report here.tag;
    }
}

"""Return the reports of a Porter who looks for the tag, starting at the root."""
def search(tag: str) -> list {
    return (root spawn Porter(wanted=tag)).reports;
}

with entry {
    print(search("LHR"));
    root ++> [Case(tag="OSL"), Case(tag="LHR")];
    print(search("LHR"));
    # >>>HIDDEN
    root ++> [Case(tag="JFK"), Case(tag="CDG")];
    print(search("JFK"), search("OSL"), search("SYD"));
    # <<<HIDDEN
}
