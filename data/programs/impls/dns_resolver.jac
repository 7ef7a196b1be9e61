node Domain {
    has label: str;
    has address: str = "";

    def delegate(name: str, address: str = "") -> Domain;
}

walker Resolve {
    has labels: list[str];
    has answer: str = "";

    static def query(hostname: str) -> Resolve;
    can descend with Domain entry;
}

"""Connect this domain to a new domain that has the name as its label and the given address, and return the new domain."""
impl Domain.delegate(name: str, address: str = "") -> Domain {
    child = Domain(label=name, address=address);
    self ++> child;
    return child;
}

"""Return a new Resolve walker whose labels are the hostname in lower case, split at its dots, in the order written."""
impl Resolve.query(hostname: str) -> Resolve {
    return Resolve(labels=hostname.lower().split("."));
}

"""If no labels are left, set the answer to this domain's address, or to "NODATA" if the address is empty. Otherwise remove the last of the walker's labels and visit the domain that this one points to with that label. If there is no such domain but it points to one labelled "*", the answer is that wildcard's address; failing that too, the answer is "NXDOMAIN " followed by the removed label."""
impl Resolve.descend with Domain entry {
    if not self.labels {
        self.answer = here.address or "NODATA";
        skip;
    }
    wanted = self.labels.pop();
    visit [-->[?label == wanted]] else {
        wildcards = [-->[?label == "*"]];
        if wildcards {
            self.answer = wildcards[0].address;
        } else {
            self.answer = "NXDOMAIN " + wanted;
        }
    }
}

with entry {
    top = Domain(label="");
    lan = top.delegate("lan");
    lan.delegate("nas", "10.0.0.5");
    print((top spawn Resolve.query("NAS.lan")).answer);
    # >>>HIDDEN
    dev = lan.delegate("dev", "10.0.1.1");
    dev.delegate("*", "10.0.1.99");
    dev.delegate("git", "10.0.1.2");
    for host in ["lan", "Git.Dev.LAN", "a.b.dev.lan", "dev.lan", "x.tv.lan", "corp"] {
        print((top spawn Resolve.query(host)).answer);
    }
    print(Resolve.query("A.b.C").labels, dev.label);
    # <<<HIDDEN
}
