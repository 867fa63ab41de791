"""The lab in Streamlit, with requests answered by worker processes."""
