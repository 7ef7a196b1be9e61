enum Heat { LOW = 120, MEDIUM = 180, HIGH = 230 }

"""Return the temperature that the setting stands for."""
def celsius(heat: Heat) -> int {
    return heat.value;
}

"""Return whether the setting is the high one."""
def scorches(heat: Heat) -> bool {
    return heat == Heat.HIGH;
}

"""Return the setting whose value is exactly the temperature."""
def dial_for(temp: int) -> Heat {
    return Heat(temp);
}

"""Return the names of the settings hotter than the temperature, coolest first."""
def hotter_than(temp: int) -> list[str] {
    return [h.name for h in Heat if h.value > temp];
}

with entry {
    print(celsius(Heat.LOW), scorches(dial_for(230)));
    print(hotter_than(150));
    # >>>HIDDEN
    for t in [120, 180, 230] {
        h = dial_for(t);
        print(h.name, celsius(h), scorches(h), hotter_than(t), hotter_than(t - 1));
    }
    # <<<HIDDEN
}
