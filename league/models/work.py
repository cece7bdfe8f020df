from django.db import models


class Job(models.Model):
    """Work for Celery, committed with the write that calls for it and deleted when done.

    Asking again raises `asked` instead of adding a row, so a burst costs one run.
    """

    class Task(models.TextChoices):
        DRAW = "upcard.draw"
        FIXTURES = "upcard.fixtures"
        IMPORT = "upcard.import"
        STANDINGS = "upcard.standings"
        STANDINGS_OF_CLUB = "upcard.standings-of-club"
        UPGRADE = "upcard.upgrade"

    task = models.CharField(max_length=32, choices=Task)
    target = models.PositiveBigIntegerField(help_text="The id of whatever the task works on.")
    detail = models.JSONField(default=dict)
    asked = models.PositiveIntegerField(default=1)
    attempts = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("task", "target", name="one_job_for_a_target")]

    def __str__(self) -> str:
        return f"{self.task} for {self.target}"
