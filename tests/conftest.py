from hypothesis import HealthCheck, settings

import bot.rules.catalog  # noqa: F401  (registers the systems)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
