"""Short lessons, each with a figure that the reader changes and questions that a seed fixes.

Their prose is in `templates/learn`, under each lesson's name.
"""

from cladewalk.lessons import averages, clock, counting, divisor, objects, reading, rooting, saturation

LESSONS = {
    module.LESSON.name: module.LESSON
    for module in (reading, rooting, counting, clock, saturation, averages, divisor, objects)
}
