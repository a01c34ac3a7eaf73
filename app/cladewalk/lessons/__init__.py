"""Short lessons, each with a figure that the reader changes and questions that a seed fixes.

Their prose is in `templates/learn`, under each lesson's name.
"""

from cladewalk.lessons import (
    absences,
    averages,
    bootstrap,
    clock,
    counting,
    cutting,
    divisor,
    four_points,
    objects,
    parsimony,
    reading,
    rooting,
    saturation,
    three_points,
)

LESSONS = {
    module.LESSON.name: module.LESSON
    for module in (
        reading,
        rooting,
        counting,
        clock,
        saturation,
        averages,
        divisor,
        objects,
        three_points,
        four_points,
        cutting,
        absences,
        parsimony,
        bootstrap,
    )
}
