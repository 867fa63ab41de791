from marginlab.lesson_page import show_lessons

show_lessons()
