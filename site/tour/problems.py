"""Problems, each with the entries that a router should load for it. The labels are a model's."""

Labels = dict[str, set[str]]

PROBLEMS: Labels = {
    "flaky test": {"flaky-tests"},
    "too many requests": {"rate-limits"},
    "disk full": {"disk-cleanup"},
    "the certificate has expired": {"certificates"},
    "the API gives a 429": {"rate-limits"},
    "everything feels sluggish": {"query-tuning"},
    "I forgot my login and need it today": {"passwords"},
    "free up some space, then write the release notes": {"disk-cleanup", "release-notes"},
    "deploy to production": {"pipeline"},
    "restore the database": {"shop-restore"},
    "thanks, that is all for now": set(),
    "good morning": set(),
}
# No step was built around these.
HELD_OUT: Labels = {
    "the padlock in the browser is red": {"certificates"},
    "no space left on device": {"disk-cleanup"},
    "our tests fail at random": {"flaky-tests"},
    "we are being throttled": {"rate-limits"},
    "draft a changelog": {"release-notes"},
    "a customer is locked out": {"passwords"},
    "this SELECT takes forty seconds": {"query-tuning"},
    "deploying the new build": {"pipeline"},
    "set up nightly backups, and renew our certificates": {"backups", "certificates"},
    "rename this variable": set(),
    "try that again": set(),
    "can you make it shorter?": set(),
}
