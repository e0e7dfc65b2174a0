import datetime

import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0008_nights_and_challenges"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attendance",
            name="sitting_out",
            field=models.CharField(
                blank=True,
                choices=[
                    ("odd", "There is an odd number of players"),
                    ("landless", "Two landless Masters cannot meet"),
                    ("same-master", "A Master cannot meet themselves"),
                    ("no-opponent", "Nobody else is free"),
                    ("by-hand", "The organiser changed the tables"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="paired",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="night",
            name="date",
            field=models.DateField(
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
        migrations.AlterField(
            model_name="nighttable",
            name="number",
            field=models.PositiveSmallIntegerField(
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(64),
                ]
            ),
        ),
    ]
