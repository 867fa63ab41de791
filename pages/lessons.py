from marginlab.hosts.streamlit.lesson_page import show_lessons

show_lessons()
