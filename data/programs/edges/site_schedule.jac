node Job {
    has name: str;
    has days: int;
}

edge Precedes {
    has lag: int = 0;
}

"""Link each job in the list to the one after it with a Precedes edge that has the given lag."""
def sequence(jobs: list[Job], lag: int) {
    for (earlier, later) in zip(jobs, jobs[1:]) {
        earlier +>:Precedes(lag=lag):+> later;
    }
}

"""Return whether the job can start at once, which is when no Precedes edge comes into it."""
def is_free(job: Job) -> bool {
    return not [job <-:Precedes:<-];
}

"""Schedule the jobs, which have unique names and include every job they are linked to. Repeatedly take the first job in the list that is not yet scheduled and whose predecessors over incoming Precedes edges all are. It starts on the latest of its predecessors' end day plus that edge's lag, or on day 0 if it has none, and ends its days later; print "NAME: START-END". When all are scheduled, return the latest end day. If jobs remain but none can be taken, print "stuck: " and their names in list order joined by ", ", and return -1. The list is not empty, and two jobs share at most one edge each way."""
def plan(jobs: list[Job]) -> int {
    ends: dict[str, int] = {};
    waiting = list(jobs);
    while waiting {
        ready = [
            j for j in waiting
            if all([p.name in ends for p in [j <-:Precedes:<-]])
        ];
        if not ready {
            print("stuck: " + ", ".join([j.name for j in waiting]));
            return -1;
        }
        job = ready[0];
        start = 0;
        for before in [job <-:Precedes:<-] {
            link = [edge before ->:Precedes:-> job][0];
            start = max(start, ends[before.name] + link.lag);
        }
        ends[job.name] = start + job.days;
        print(f"{job.name}: {start}-{ends[job.name]}");
        waiting.remove(job);
    }
    return max(ends.values());
}

with entry {
    slab = Job(name="slab", days=3);
    walls = Job(name="walls", days=10);
    sequence([slab, walls], 2);
    print(is_free(slab), plan([walls, slab]));
    # >>>HIDDEN
    roof = Job(name="roof", days=4);
    drains = Job(name="drains", days=1);
    fence = Job(name="fence", days=2);
    sequence([walls, roof], 0);
    sequence([slab, drains, roof], 1);
    sequence([fence], 5);
    slab ++> fence;
    print([is_free(j) for j in [roof, drains, fence, slab]]);
    everything = [roof, drains, walls, slab, fence];
    print(plan(everything), len(everything));
    sequence([roof, walls], 0);
    print(plan(everything));
    # <<<HIDDEN
}
