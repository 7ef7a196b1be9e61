"""Return a file name such as "07-Title.mp3": the number padded with zeros to two digits, a hyphen, the title and ".mp3"."""
def file_name(number: int, title: str) -> str {
    return f"{number:02d}-{title}.mp3";
}

"""Tell whether the name ends in ".mp3" or ".ogg", whatever its case."""
def is_audio(name: str) -> bool {
    return name.lower().endswith((".mp3", ".ogg"));
}

"""Return the integer that comes before the first hyphen of the name."""
def track_no(name: str) -> int {
    return int(name.split("-")[0]);
}

"""Return the name up to but not including its last dot, or the whole name if it has no dot."""
def stem(name: str) -> str {
    dot = name.rfind(".");
    if dot == -1 {
        return name;
    }
    return name[:dot];
}

with entry {
    song = file_name(7, "Tide");
    print(song, is_audio(song), track_no(song), stem(song));
    # >>>HIDDEN
    print(file_name(12, "Low Sun"), file_name(104, "End"), file_name(0, "Intro"));
    for n in ["3-Mr.Big.OGG", "110-a-b.txt", "45-mp3", "08-x.mp3.bak", "9-Up.Mp3"] {
        print(is_audio(n), track_no(n), stem(n));
    }
    print(stem(".ogg"), stem("a.b"));
    # <<<HIDDEN
}
