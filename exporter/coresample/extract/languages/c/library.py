"""Lists the headers and the functions of the C and POSIX libraries as regular expressions."""

C_HEADERS = r"""
    (assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp|signal|tgmath|threads|time)\.h
    (std(align|arg|atomic|bit|bool|ckdint|def|int|io|lib|noreturn)|string|uchar|wchar|wctype)\.h
"""

C_LIBRARY = r"""
    __builtin_\w+ __(sync|atomic)_\w+ _(Static_assert|Pragma|Generic) (static_)?assert va_(start|end|arg|copy) offsetof
    v?(f|s|sn|as|d)?w?(printf|scanf) f(open|close|flush|read|write|seeko?|tello?|eof|error|ileno|dopen|reopen|[gs]etpos)
    f?(get|put)w?(c|s|char) ungetc perror rewind clearerr remove rename tmp(file|nam) setv?buf getline p(open|close)
    (m|c|re)alloc aligned_alloc alloca free abort _?[eE]xit atexit (get|set|unset|put)env system qsort bsearch
    s?rand(om)? ato(i|l|ll|f) (str|wcs)to(d|f|l|ld|ll|ul|ull|k|k_r) l{0,2}(abs|div) w?mem(cpy|move|set|cmp|chr)
    (str|wcs)(n?(len|cpy|cat|cmp|casecmp|dup)|r?chr|str|c?spn|pbrk|error|coll|xfrm|ftime|sep|lcpy|lcat)
    isw?(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit) tow?(lower|upper)
    (a?(sin|cos|tan)h?|atan2|exp2?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|ceil|floor|l{0,2}round|trunc|fabs|fmod|fm(in|ax))[fl]?
    (frexp|ldexp|modf|copysign|nan)[fl]? is(nan|inf|finite|normal) signbit time clock(_gettime)? (diff|mk|asc|c)time
    (gm|local)time(_r)? setlocale localeconv (sig)?(set|long)jmp signal raise sig(action|emptyset|addset|procmask) kill
    open close p?read p?write lseek [fl]?stat access unlink (mk|rm|open|read|close|ch)dir getcwd dup2? pipe fork
    exec[lv][pe]? wait(pid)? get(pid|uid|opt|opt_long|timeofday|addrinfo) (u|nano)?sleep fcntl ioctl isatty m(un)?map
    socket bind listen accept connect (send|recv)(to|from|msg)? [gs]etsockopt select poll (hton|ntoh)[ls] inet_\w+
    pthread_\w+ dl(open|sym|close|error) u?int(8|16|32|64|ptr|max)_t s?size_t U?INT(8|16|32|64|MAX)_C
"""
