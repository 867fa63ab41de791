from marginlab.hosts.streamlit.stage import show

show("classes")
