"""The Klausel window: shows a report and sends the user's decisions back."""
