from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"
    # Every write to these that a page could show raises `Version.pages`: see `campaign.reloads`.
    versioned_models = (
        "Attendance",
        "Change",
        "DroppedReport",
        "Entry",
        "FinalFigures",
        "Holding",
        "ImportTrace",
        "Lapse",
        "LogLine",
        "NightTable",
        "Opening",
        "Proclamation",
        "Revision",
        "StartingRules",
        "Subtotal",
        "Tally",
        "WaitingGame",
        # Whether it is in trouble, and why. The page that shows its other columns is never cached.
        "Webhook",
    )

    def ready(self) -> None:
        # Imported only now, because they need the models.
        from campaign.services.perform import after_change
        from encounters.services.awards import keep_final_figures
        from encounters.services.challenge_follow_ups import settle_challenges
        from encounters.services.follow_ups import release_reports
        from encounters.services.night_follow_ups import match_tables_and_games, pair_those_left_over

        after_change.connect(keep_final_figures)
        after_change.connect(release_reports)
        after_change.connect(pair_those_left_over)
        # After those, so that a report which has just been released finds its table too.
        after_change.connect(match_tables_and_games)
        # Last, because a challenge that is settled gives up its table unless the game was played there.
        after_change.connect(settle_challenges)
