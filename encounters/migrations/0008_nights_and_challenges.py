import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_usual_players_and_crews"),
        ("encounters", "0007_import_traces"),
        ("territories", "0003_table"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sitting_out",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("odd", "There is an odd number of players"),
                            ("landless", "Two landless Masters cannot meet"),
                            ("no-prize", "Two landless Masters can meet only over a prize, and none is left"),
                            ("same-master", "A Master cannot meet themselves"),
                            ("no-opponent", "Nobody else is free"),
                            ("by-hand", "The organiser changed the tables"),
                        ],
                        max_length=12,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(editable=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("sent", "Sent"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="sent",
                        max_length=12,
                    ),
                ),
                (
                    "soulstones",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="size in soulstones",
                    ),
                ),
                ("sent", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_on", models.DateField()),
                ("answered", models.DateTimeField(blank=True, null=True)),
                ("seen_up_to", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(editable=False)),
                (
                    "date",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(
                                datetime.date(1970, 1, 1), "That is before 1970. Check the year."
                            ),
                            django.core.validators.MaxValueValidator(
                                datetime.date(2999, 12, 31), "That is after 2999. Check the year."
                            ),
                        ]
                    ),
                ),
                ("title", campaign.fields.NameField(blank=True, max_length=100)),
                (
                    "soulstones",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="size in soulstones",
                    ),
                ),
                (
                    "notes",
                    campaign.fields.ProseField(
                        blank=True, help_text="The strategy and schemes, where to meet, and when."
                    ),
                ),
                ("paired", models.BooleanField(default=False, editable=False)),
                ("changed", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
            ],
            options={
                "ordering": ["date", "number"],
            },
        ),
        migrations.CreateModel(
            name="NightTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(64),
                        ]
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["a_master", "position"], name="entries_by_first_master"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["b_master", "position"], name="entries_by_second_master"),
        ),
        migrations.AddField(
            model_name="attendance",
            name="master",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.master"
            ),
        ),
        migrations.AddField(
            model_name="attendance",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.player",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="a_master",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.master",
                verbose_name="first Master",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="a_player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaign.player",
                verbose_name="first player",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="a_stake",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="territories.territory",
                verbose_name="first stake",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="b_master",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.master",
                verbose_name="second Master",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="b_player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaign.player",
                verbose_name="second player",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="b_stake",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="territories.territory",
                verbose_name="second stake",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="entry",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)s",
                to="encounters.entry",
                verbose_name="encounter",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="attendance",
            name="night",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="attendance", to="encounters.night"
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="night",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="encounters.night",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="a_master",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.master",
                verbose_name="first Master",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="a_player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaign.player",
                verbose_name="first player",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="a_stake",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="territories.territory",
                verbose_name="first stake",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="b_master",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.master",
                verbose_name="second Master",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="b_player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaign.player",
                verbose_name="second player",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="b_stake",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="territories.territory",
                verbose_name="second stake",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="entry",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)s",
                to="encounters.entry",
                verbose_name="encounter",
            ),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="night",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tables", to="encounters.night"
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="table",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="challenge",
                to="encounters.nighttable",
            ),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(fields=["campaign", "date"], name="nights_by_date"),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("number"), name="night_number_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(models.F("night"), models.F("player"), name="attends_once"),
        ),
        migrations.AddConstraint(
            model_name="nighttable",
            constraint=models.UniqueConstraint(
                models.F("night"), models.F("number"), name="table_number_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("number"), name="challenge_number_once"
            ),
        ),
    ]
