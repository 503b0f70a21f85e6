"""The engine `lockstep`: a census that plays hundreds of games in step."""
