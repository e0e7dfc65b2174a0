import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0013_fill_subtotals"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="a_last_stand",
            field=models.BooleanField(blank=True, default=None, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="a_prize",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="b_last_stand",
            field=models.BooleanField(blank=True, default=None, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="b_prize",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="borders",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="friendlies",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="last_stand",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="unclaimed",
            field=models.CharField(
                choices=[
                    ("decree", "None: unclaimed land enters play only by decree"),
                    ("landless", "A landless Master may play for unclaimed land"),
                    ("anyone", "Anyone may play for unclaimed land"),
                ],
                default="decree",
                max_length=8,
                verbose_name="prizes",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="underdog",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[django.core.validators.MaxValueValidator(7)],
                verbose_name="underdog’s soulstones",
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="a_last_stand",
            field=models.BooleanField(blank=True, default=None, null=True),
        ),
        migrations.AddField(
            model_name="revision",
            name="a_prize",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="revision",
            name="b_last_stand",
            field=models.BooleanField(blank=True, default=None, null=True),
        ),
        migrations.AddField(
            model_name="revision",
            name="b_prize",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="revision",
            name="borders",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="revision",
            name="friendlies",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="revision",
            name="last_stand",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="revision",
            name="unclaimed",
            field=models.CharField(
                choices=[
                    ("decree", "None: unclaimed land enters play only by decree"),
                    ("landless", "A landless Master may play for unclaimed land"),
                    ("anyone", "Anyone may play for unclaimed land"),
                ],
                default="decree",
                max_length=8,
                verbose_name="prizes",
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="underdog",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[django.core.validators.MaxValueValidator(7)],
                verbose_name="underdog’s soulstones",
            ),
        ),
        migrations.AddField(
            model_name="startingrules",
            name="borders",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="startingrules",
            name="friendlies",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="startingrules",
            name="last_stand",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="startingrules",
            name="unclaimed",
            field=models.CharField(
                choices=[
                    ("decree", "None: unclaimed land enters play only by decree"),
                    ("landless", "A landless Master may play for unclaimed land"),
                    ("anyone", "Anyone may play for unclaimed land"),
                ],
                default="decree",
                max_length=8,
                verbose_name="prizes",
            ),
        ),
        migrations.AddField(
            model_name="startingrules",
            name="underdog",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[django.core.validators.MaxValueValidator(7)],
                verbose_name="underdog’s soulstones",
            ),
        ),
    ]
