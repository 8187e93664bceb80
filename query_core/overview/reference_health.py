"""The health of public repositories. tests/benchmarks/reference_health.py writes this file."""

# Each row has the repository, its main language, the commit, and its fine, hard and severe function lines.
REFERENCES: list[tuple[str, str, str, int, int, int]] = [
    ("pallets/flask", "Python", "2ac89889f4cc330eabd50f295dcef02828522c69", 5795, 953, 246),
    ("pallets/click", "Python", "2c8cd3ac958a7eb316d67f2d316c27086c4c0369", 6390, 2379, 817),
    ("Textualize/rich", "Python", "42899d8a0a96b121a514516f4be9db44ff7aeaf3", 10296, 2386, 2696),
    ("healthchecks/healthchecks", "Python", "29b5ec251059034b79e0120e2ff0c3e35d7bd9f8", 9695, 2327, 612),
    ("sindresorhus/ky", "TypeScript", "3419113b48e034fdcf8fa6bd3be3da7b3d0d758f", 1010, 355, 464),
    ("louislam/uptime-kuma", "JavaScript", "6398a9581d1c3c427a7536559f47ccf45dac08b4", 15686, 5447, 6004),
    ("honojs/hono", "TypeScript", "28a9c128912de19f3fb28b00ae289c9b93f6f392", 7438, 2400, 3081),
    ("elk-zone/elk", "TypeScript", "ae4ebf3375eb68f1f355390b4f163adb10f5026c", 4997, 1135, 1078),
    ("gin-gonic/gin", "Go", "dcaa4296d111981ffb31ac3eba90bb63e1eb5ab9", 3422, 421, 1024),
    ("spf13/cobra", "Go", "adbc8813901bba65827259daa8e22ff94ec1f30e", 3717, 848, 719),
    ("miniflux/v2", "Go", "106cdd09e1557222303f3ed1376e1dadf0638621", 24642, 4716, 3903),
    ("google/gson", "Java", "9835b6f90192f79cdf5300c528fc6212455fb6c1", 8656, 1677, 845),
    ("jhy/jsoup", "Java", "46b620860af930eedc193a705eaf7cea5aec89a6", 13382, 1682, 1629),
    ("apolloconfig/apollo", "Java", "b4ab0ea9fb6556a8c107705f84677cc28db8f41d", 36032, 2530, 1260),
    ("BurntSushi/ripgrep", "Rust", "3fce3b5bb0236da2df6d99672afb8a719642eca7", 17702, 3216, 1104),
    ("dani-garcia/vaultwarden", "Rust", "46d71107f5094460dd5ecbe1dbac6e6c71e5189a", 19977, 3750, 2130),
    ("lobsters/lobsters", "Ruby", "57268d762e1c2c95b7a8e64ee8deb259cddd8cc0", 11970, 1475, 921),
    ("huginn/huginn", "Ruby", "9faad4aeee0d97570693377e0a281567e775abb4", 15511, 2218, 1322),
    ("BookStackApp/BookStack", "PHP", "6f1c54d018f7d55301eb4c31055b04769f5924d7", 44724, 6504, 7628),
    ("DaveGamble/cJSON", "C", "a29814f285cc531c00223743ad3c55cd38c0dc56", 1803, 1549, 1138),
]
