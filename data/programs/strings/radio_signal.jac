"""Return the signal written backwards."""
def backwards(signal: str) -> str {
    return signal[::-1];
}

"""Return only the letters of the signal, in their order."""
def denoise(signal: str) -> str {
    return "".join([c for c in signal if c.isalpha()]);
}

"""Cut the signal into consecutive pieces of the given size; the last may be shorter."""
def frames(signal: str, size: int) -> list[str] {
    return [signal[i:i + size] for i in range(0, len(signal), size)];
}

"""Return the sum of the signal's character codes, modulo 97."""
def checksum(signal: str) -> int {
    total = 0;
    for c in signal {
        total += ord(c);
    }
    return total % 97;
}

with entry {
    ping = "w0o-w";
    print(backwards(ping), denoise(ping), frames(ping, 2), checksum(ping));
    # >>>HIDDEN
    for s in ["", "Ve9ga 4!", "123456", "Lyra"] {
        print([backwards(s), denoise(s)], frames(s, 3), frames(s, 1), checksum(s));
    }
    # <<<HIDDEN
}
