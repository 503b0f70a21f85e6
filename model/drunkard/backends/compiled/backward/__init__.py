"""The engine `backward`: a census that works back from the ends."""
